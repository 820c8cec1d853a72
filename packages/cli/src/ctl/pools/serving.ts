import { hasVersion } from '@tidemark/client';
import type { Propagation, PropagationNode } from '@tidemark/contracts';
import { whyBehind } from '../propagation/describe.ts';

// A verdict leaves out drained nodes and empty pools, so it alone says too little about one pool.

function isInService({ status, silent, maintenance }: PropagationNode): boolean {
  return status !== 'retiring' && status !== 'revoked' && !silent && maintenance === null;
}

export function isServedOutside(pool: string, { nodes }: Propagation): boolean {
  return nodes.some(
    (node) => node.pool !== pool && isInService(node) && node.applied_version !== null,
  );
}

export function whyNotServedIn(pool: string, answer: Propagation): string | null {
  const isServed = answer.nodes.some(
    (node) => node.pool === pool && isInService(node) && hasVersion(node, answer),
  );
  return isServed ? null : `no node of ${pool} that is online and not drained has confirmed it`;
}

/** An earlier version may have taken the zone out of the pool, and a verdict covers only the one asked about. */
export function whyStillServedIn(
  pool: string,
  { nodes }: Propagation,
  ignoreOffline = false,
): string | null {
  const leaving = nodes.find(
    (node) =>
      node.pool === pool &&
      node.status === 'retiring' &&
      !node.maintenance &&
      !(ignoreOffline && node.silent),
  );
  return leaving ? `${leaving.name} (retiring): ${whyBehind(leaving)}` : null;
}

import type { SickNode } from '@tidemark/contracts';
import {
  countInService,
  type Evidence,
  faultsOfNode,
  inServiceLike,
  isDrained,
  joinExplanations,
  syncStatusOf,
} from '@tidemark/core';

/** They keep every zone from the node, and tell nothing of another organisation. */
const OUTAGES = ['pool_drained', 'offline', 'lagging'];

export function listSickNodes(
  evidence: Evidence,
  { pools, limit }: { pools?: string[]; limit: number },
): SickNode[] {
  const inService = countInService(evidence);
  const sick = evidence.index.nodesByName().flatMap((node) => {
    const isExcused = isDrained(node, evidence.nowMs) && inServiceLike(node, inService) > 0;
    if (isExcused || (pools && !pools.includes(node.pool))) return [];
    const faults = faultsOfNode(evidence, node, syncStatusOf(evidence, node), inService);
    const outages = faults.filter(({ reason }) => OUTAGES.includes(reason));
    const why = joinExplanations(pools ? outages : faults)?.message;
    if (!why) return [];
    return { isOut: outages.length > 0, node_id: node.id, name: node.name, pool: node.pool, why };
  });
  // One bad zone makes every node reject something, which must not crowd out a dead one.
  sick.sort((a, b) => Number(b.isOut) - Number(a.isOut));
  return sick.slice(0, limit).map(({ isOut: _isOut, ...node }) => node);
}

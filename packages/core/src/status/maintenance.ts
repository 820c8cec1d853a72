import type { Maintenance } from '@tidemark/contracts';
import type { NodeState } from '../log/entry.ts';

type Drainable = Pick<NodeState, 'drain' | 'revoked'>;

export function isDrained({ drain, revoked }: Drainable, nowMs: number): boolean {
  return drain !== undefined && !revoked && nowMs < drain.untilMs;
}

export function isInService(node: Drainable, nowMs: number): boolean {
  return !node.revoked && !isDrained(node, nowMs);
}

export function maintenanceOf(node: Drainable, nowMs: number): Maintenance | null {
  if (!node.drain || !isDrained(node, nowMs)) return null;
  // In whole seconds, as the other times of a row are.
  const until = new Date(node.drain.untilMs).toISOString().replace(/\.\d+Z$/, 'Z');
  return { until, reason: node.drain.reason };
}

import { count, type Explanation } from '@tidemark/contracts';
import type { NodeEntry } from '../log/entry.ts';
import { peerGroupsOf } from '../log/subscriptions.ts';
import type { Evidence } from './evidence.ts';
import { explanations, joinExplanations } from './explanations.ts';
import { isInService } from './maintenance.ts';
import { rejectionsOf } from './rejections.ts';
import { CLONED, describeError, describeSilence } from './row-wording.ts';
import type { SyncStatus } from './sync-status.ts';

const PROGRESS = {
  synced: 'has confirmed its whole configuration',
  pending: 'has yet to confirm the latest changes',
  lagging: 'has been behind for too long',
  offline: 'is offline',
  revoked: 'is revoked',
};

/** By peer group. One with none is missing. */
export function countInService({ index, nowMs }: Evidence): Map<string, number> {
  const counts = new Map<string, number>();
  for (const node of index.nodes.values()) {
    if (!isInService(node, nowMs)) continue;
    for (const group of peerGroupsOf(node)) counts.set(group, (counts.get(group) ?? 0) + 1);
  }
  return counts;
}

/** How many serve what the node does, for whichever has the fewest. It counts too, if it is in service. */
export function inServiceLike(node: NodeEntry, inService: Map<string, number>): number {
  return Math.min(...peerGroupsOf(node).map((group) => inService.get(group) ?? 0));
}

/** What needs attention, worst first. It can concern any organisation's zones, so it is for the operator. */
export function faultsOfNode(
  evidence: Evidence,
  node: NodeEntry,
  { status, cloned }: SyncStatus,
  inService: Map<string, number>,
): Explanation[] {
  if (status === 'revoked') return [];
  const record = evidence.reports.of(node.id);
  const error = record?.report.error;
  const rejected = [...rejectionsOf(evidence, node).values()].filter(({ pending }) => !pending);
  return explanations({
    pool_drained:
      inServiceLike(node, inService) === 0 && 'is drained, and no node of its pool is in service',
    offline: status === 'offline' && describeSilence(record),
    cloned: cloned && CLONED,
    error: error && describeError(error),
    lagging: status === 'lagging' && PROGRESS.lagging,
    rejecting: rejected.length > 0 && `rejects ${count(rejected.length, 'zone')}`,
  });
}

/** The message follows the node's name. */
export function explainNode({ status }: SyncStatus, faults: Explanation[]): Explanation {
  return joinExplanations(faults) ?? { reason: status, message: PROGRESS[status] };
}

import type { FleetStatus } from '@tidemark/contracts';
import type { Cursor } from '../log/cursor.ts';
import type { NodeEntry } from '../log/entry.ts';
import { isLagging, isSilent } from './decide-status.ts';
import { type Evidence, notBeforeLoss } from './evidence.ts';

/** How a node stands with its whole configuration, whichever zones it rejects. */
export interface NodeStanding {
  status: FleetStatus;
  /** Its applied cursor, if that names a known configuration of its present pool. */
  cursor: Cursor | null;
  pendingSinceMs: number | null;
}

export function nodeStandingOf(evidence: Evidence, node: NodeEntry): NodeStanding {
  const { index, reports, timing, nowMs } = evidence;
  const applied = reports.of(node.id)?.report.applied;
  const cursor = applied?.pool === node.pool && index.knows(applied) ? applied : null;
  if (node.revoked) return { status: 'revoked', cursor, pendingSinceMs: null };

  const pendingSinceMs = pendingSince(evidence, node, cursor);
  if (isSilent(reports.silentForMs(node), timing)) {
    return { status: 'offline', cursor, pendingSinceMs };
  }
  if (pendingSinceMs === null) return { status: 'synced', cursor, pendingSinceMs };
  const status = isLagging(pendingSinceMs, timing, nowMs) ? 'lagging' : 'pending';
  return { status, cursor, pendingSinceMs };
}

function pendingSince(evidence: Evidence, node: NodeEntry, cursor: Cursor | null): number | null {
  const inPoolSinceMs = node.stints.at(-1)?.from.atMs ?? node.createdAtMs;
  if (!cursor) return notBeforeLoss(evidence, node, inPoolSinceMs);
  const firstMissing = evidence.index.poolLog(node.pool).firstAfter(cursor.revision);
  return firstMissing ? Math.max(firstMissing.atMs, inPoolSinceMs) : null;
}

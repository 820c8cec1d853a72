import type { FleetStatus } from '@tidemark/contracts';
import type { Cursor } from '../log/cursor.ts';
import type { NodeEntry } from '../log/entry.ts';
import { lastResubscribed } from '../log/subscriptions.ts';
import type { Report } from '../reports/fleet-reports.ts';
import { isLagging, isSilent } from './decide-status.ts';
import { clampIfReportLost, type Evidence } from './evidence.ts';
import { hasConfirmedCapabilities } from './rejections.ts';

/** A node's status for its whole configuration. Rejecting single zones does not change it. */
export interface SyncStatus {
  status: FleetStatus;
  /** Its applied cursor, if that names a known configuration of its present pool, subscriptions and capabilities. */
  cursor: Cursor | null;
  pendingSinceMs: number | null;
  /** Two processes have its token. */
  cloned: boolean;
}

export function syncStatusOf(evidence: Evidence, node: NodeEntry): SyncStatus {
  const { index, reports } = evidence;
  const report = reports.of(node.id)?.report;
  const applied = report && hasConfirmedCapabilities(report) ? report.applied : null;
  const isCurrent =
    applied?.pool === node.pool && applied.revision >= lastResubscribed(node).revision;
  const cursor = isCurrent && index.knows(applied) ? applied : null;
  const pendingSinceMs = node.revoked ? null : pendingSince(evidence, node, cursor);
  const status = statusOf(evidence, node, pendingSinceMs);
  return { status, cursor, pendingSinceMs, cloned: Boolean(report?.cloned) };
}

function statusOf(evidence: Evidence, node: NodeEntry, pendingSinceMs: number | null): FleetStatus {
  const { reports, timing, nowMs } = evidence;
  if (node.revoked) return 'revoked';
  if (isSilent(reports.silentForMs(node), timing)) return 'offline';
  if (pendingSinceMs === null)
    return hasPendingZones(reports.of(node.id)?.report) ? 'pending' : 'synced';
  return isLagging(pendingSinceMs, timing, nowMs) ? 'lagging' : 'pending';
}

/** Its cursor does not cover the zones that it has put off, or is still fetching. */
function hasPendingZones(report: Report | undefined): boolean {
  if (report?.pendingOrgs?.size) return true;
  return [...(report?.rejections.values() ?? [])].some(({ pending }) => pending);
}

function pendingSince(evidence: Evidence, node: NodeEntry, cursor: Cursor | null): number | null {
  const movedAtMs = node.memberships.at(-1)?.from.atMs ?? node.createdAtMs;
  const inPoolSinceMs = Math.max(movedAtMs, lastResubscribed(node).atMs);
  const clearedCursor = evidence.reports.of(node.id)?.report.clearedCursor;
  if (!cursor)
    return clampIfReportLost(evidence, node, Math.max(clearedCursor?.atMs ?? 0, inPoolSinceMs));
  const firstMissing = evidence.index.poolLog(node.pool).firstAfter(cursor.revision);
  return firstMissing ? Math.max(firstMissing.atMs, inPoolSinceMs) : null;
}

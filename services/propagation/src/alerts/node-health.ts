import { count } from '@tidemark/contracts';
import { CLONED, type Evidence, isDrained, isLagging, type NodeEntry } from '@tidemark/core';
import type { NodeHealth } from '@tidemark/rpc';
import type { SurveyedNode } from '../fleet-survey.ts';

/** A node that lags on more zones than this is one problem of its own, and not one per zone. */
const MOST_ZONES = 10;

/** Whether it has polled since it became overdue. If not it may be down, which is told once it is offline. */
export function hasPolledWhileOverdue(
  { reports, timing }: Evidence,
  node: NodeEntry,
  sinceMs: number | null,
): boolean {
  return isLagging(sinceMs, timing, reports.of(node.id)?.heartbeat.atMs ?? 0);
}

/** The zones that have waited too long for its cursor to move. It stops at one too many. */
export function overdueZoneIds(
  evidence: Evidence,
  { node, cursor, status }: SurveyedNode,
): Set<string> {
  const zoneIds = new Set<string>();
  if (!cursor || status !== 'lagging') return zoneIds;
  for (const { id, atMs } of evidence.index.poolLog(node.pool).after(cursor.revision)) {
    if (zoneIds.size > MOST_ZONES || !hasPolledWhileOverdue(evidence, node, atMs)) break;
    zoneIds.add(id);
  }
  return zoneIds;
}

/** Why the node as a whole is behind, or null. */
function whyLagging(evidence: Evidence, surveyed: SurveyedNode): string | null {
  const { status, cursor, cloned, error, rejectedZoneIds, badZoneIds } = surveyed;
  if (status === 'lagging' && (!cursor || overdueZoneIds(evidence, surveyed).size > MOST_ZONES)) {
    return cloned ? `it ${CLONED}` : (error ?? 'it polls, but confirms nothing new');
  }
  const own = rejectedZoneIds.length - badZoneIds.length;
  return own > MOST_ZONES ? `it rejects ${count(own, 'zone')} that its peers serve` : null;
}

export function healthOf(evidence: Evidence, surveyed: SurveyedNode): NodeHealth {
  const { reports, timing, nowMs } = evidence;
  const { node, status, cursor } = surveyed;
  const named = { node_id: node.id, node: node.name, pool: node.pool };
  const heartbeat = reports.of(node.id)?.heartbeat;
  const unknown = { ...named, health: 'unknown', reason: null } as const;

  const isNew = !heartbeat && nowMs - node.createdAtMs < timing.offlineAfterMs;
  if (isNew || isDrained(node, nowMs)) return unknown;
  if (status === 'offline') {
    const lastPoll = heartbeat && `its last poll was at ${new Date(heartbeat.atMs).toISOString()}`;
    return { ...named, health: 'offline', reason: lastPoll ?? 'no poll of it is on record' };
  }
  if (reports.isAwaited(node)) return unknown;
  if (status === 'lagging' && !hasPolledWhileOverdue(evidence, node, surveyed.pendingSinceMs))
    return unknown;
  const reason = whyLagging(evidence, surveyed);
  if (reason) return { ...named, health: 'lagging', reason };
  return cursor ? { ...named, health: 'well', reason: null } : unknown;
}

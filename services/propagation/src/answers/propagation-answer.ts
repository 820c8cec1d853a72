import {
  isBundle,
  kindOf,
  type NodeStatus,
  type Propagation,
  type PropagationNode,
  type PropagationSummary,
  STATUSES_BY_URGENCY,
  shortName,
  type ZoneRejection,
} from '@tidemark/contracts';
import {
  emptyPoolsOf,
  errorShown,
  evidenceOf,
  hasVersionAsked,
  type JudgedRow,
  judge,
  lagMsOf,
  maintenanceOf,
  mustServe,
  retiredInVersion,
  rolesOf,
  type StatusRow,
  trialServed,
  undoneBy,
  wasRejected,
  type ZoneSnapshot,
} from '@tidemark/core';
import { optionalTime, timingInForce, wholeSecondTime } from './times.ts';
import type { QuerySnapshot } from './zone-query.ts';

export interface Presentation {
  /** A node's whole-configuration error can name other organisations' zones. */
  showsNodeErrors: boolean;
  status?: NodeStatus[];
  limit?: number;
}

interface MeasuredRow {
  row: StatusRow;
  judged: JudgedRow;
  lagMs: number | null;
  urgency: number;
}

export function rejectionInRow({ rejection }: StatusRow): ZoneRejection | null {
  if (!rejection || rejection.pending) return null;
  return { version: rejection.version, reason: rejection.reason };
}

export function propagationAnswer(
  snapshot: QuerySnapshot,
  presentation: Presentation,
): Propagation {
  const { evidence, zone, question } = snapshot;
  const {
    rows,
    cachedUntilMs,
    why: _why,
    ...verdict
  } = judge(snapshot, presentation.showsNodeErrors);
  const measured = rows.map((judged) => ({
    row: judged.row,
    judged,
    lagMs: lagMsOf(evidence, zone, judged.row),
    urgency: urgencyOf(judged.row),
  }));
  const wanted = presentation.status ?? STATUSES_BY_URGENCY;
  const listed = measured.filter(({ row }) => wanted.includes(row.status));
  listed.sort((a, b) => a.urgency - b.urgency);
  const isChangeLost = verdict.reason === 'change_lost';
  const rollback = verdict.reason === 'undone' ? undoneBy(zone, question.version) : undefined;
  const rollout = evidence.index.rollouts.latestOf(zone.id);
  return {
    zone_id: zone.id,
    zone: shortName(zone.name),
    kind: kindOf(zone.name),
    desired_version: zone.version,
    desired_at: wholeSecondTime(zone.atMs),
    serial: isBundle(zone.name)
      ? null
      : evidence.index.serials.serialAt(zone, evidence.index.head.revision),
    pools: zone.pools,
    empty_pools: emptyPoolsOf(snapshot),
    deleted: zone.deleted,
    rollout: rollout && !rollout.deleted ? { id: rollout.id, state: rollout.state } : null,
    version: question.version,
    change_id: snapshot.changeId,
    ...verdict,
    overwritten_by: question.overwrittenBy ?? null,
    cached_until: optionalTime(cachedUntilMs && Math.ceil(cachedUntilMs / 1000) * 1000),
    undone_by: rollback?.version ?? null,
    undone_by_author: rollback?.author ?? null,
    change_lost: isChangeLost,
    was_rejected: !isChangeLost && wasRejected(snapshot),
    timing: timingInForce(evidence.timing),
    summary: summarise(measured),
    nodes: listed.slice(0, presentation.limit).map((node) => toRow(node, snapshot, presentation)),
  };
}

/** Lowest first: by status, and within a status the nodes that report a fault. */
function urgencyOf({ status, rejection, record }: StatusRow): number {
  const isFailing = rejection || record?.report.error || record?.report.cloned;
  return 2 * STATUSES_BY_URGENCY.indexOf(status) + (isFailing ? 0 : 1);
}

function summarise(nodes: MeasuredRow[]): PropagationSummary {
  const counts = { converged: 0, pending: 0, lagging: 0, offline: 0, retiring: 0, revoked: 0 };
  for (const { row } of nodes) counts[row.status] += 1;
  const serving = nodes.filter(({ row }) => mustServe(row));
  const behind = serving.filter(({ row }) => row.pendingSinceMs !== null);
  const slowest_node_id = slowest(behind.length > 0 ? behind : serving);
  const drained = nodes.filter(({ row }) => row.drained).length;
  return { serving: serving.length, ...counts, drained, slowest_node_id };
}

function slowest(nodes: MeasuredRow[]): string | null {
  let slowestId: string | null = null;
  let longestMs = -1;
  for (const { row, lagMs } of nodes) {
    if (lagMs === null || lagMs <= longestMs) continue;
    slowestId = row.node.id;
    longestMs = lagMs;
  }
  return slowestId;
}

function toRow(
  { row, judged, lagMs }: MeasuredRow,
  { evidence, zone, question }: ZoneSnapshot,
  presentation: Presentation,
): PropagationNode {
  const { node, record } = row;
  return {
    node_id: node.id,
    name: node.name,
    pool: node.pool,
    status: row.status,
    reason: judged.reason,
    message: judged.message,
    blocks: judged.blocks,
    roles: rolesOf(record?.report),
    evidence: evidenceOf(row, zone),
    applied_version: row.appliedVersion,
    desired_version: zone.version,
    has_version: hasVersionAsked(row, question),
    pending_since: optionalTime(row.pendingSinceMs),
    lag_seconds: lagMs === null ? null : Math.floor(lagMs / 1000),
    lag_ms: lagMs,
    last_seen_at: optionalTime(record?.heartbeat.atMs),
    rejection: rejectionInRow(row),
    config_error: errorShown(row, presentation.showsNodeErrors),
    retired_in_version: retiredInVersion(row),
    silent: row.silent,
    cloned: Boolean(record?.report.cloned),
    maintenance: maintenanceOf(node, evidence.nowMs),
    trial: trialServed(evidence, zone.id, node),
  };
}

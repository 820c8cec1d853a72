import {
  type NodeStatus,
  type Propagation,
  type PropagationNode,
  type PropagationSummary,
  STATUSES_BY_URGENCY,
  type ZoneRejection,
} from '@tidemark/contracts';
import {
  hasVersionAsked,
  isPropagated,
  lagMsOf,
  mustServe,
  retiredInVersion,
  type StatusRow,
  undoneBy,
  versionOf,
  waitOutcome,
  wasRejected,
  type ZoneSnapshot,
} from '@tidemark/core';
import { optionalTime, timingInForce, wholeSecondTime } from './times.ts';
import type { QuerySnapshot } from './zone-query.ts';

const HIDDEN_ERROR = 'the reason is shown only to an operator (tidemark ctl nodes show)';

export interface Presentation {
  /** A node's whole-configuration error can name other organisations' zones. */
  showsNodeErrors: boolean;
  status?: NodeStatus[];
  limit?: number;
}

interface Timed {
  row: StatusRow;
  lagMs: number | null;
}

export function rejectionInRow({ rejection }: StatusRow): ZoneRejection | null {
  return rejection ? { version: rejection.version, reason: rejection.reason } : null;
}

export function propagationAnswer(
  snapshot: QuerySnapshot,
  presentation: Presentation,
): Propagation {
  const { evidence, zone, rows, question } = snapshot;
  const timed = rows.map((row) => ({ row, lagMs: lagMsOf(evidence, zone, row) }));
  const byStatus = groupByStatus(timed);
  const statuses = STATUSES_BY_URGENCY.filter(
    (status) => presentation.status?.includes(status) ?? true,
  );
  const listed = ([] as Timed[]).concat(...statuses.map((status) => byStatus[status]));
  const { isChangeLost = false } = question;
  const rollback = isChangeLost ? undefined : undoneBy(zone, question.version);
  return {
    zone_id: zone.id,
    zone: zone.name,
    desired_version: zone.version,
    desired_at: wholeSecondTime(versionOf(zone).atMs),
    pools: zone.pools,
    deleted: zone.deleted,
    version: question.version,
    change_id: snapshot.changeId,
    propagated: isPropagated(snapshot),
    outcome: waitOutcome(snapshot),
    undone_by: rollback?.version ?? null,
    undone_by_author: rollback?.author ?? null,
    change_lost: isChangeLost,
    was_rejected: !isChangeLost && wasRejected(snapshot),
    timing: timingInForce(evidence.timing),
    summary: summarise(timed, byStatus),
    nodes: listed.slice(0, presentation.limit).map((node) => toRow(node, snapshot, presentation)),
  };
}

function isFailing({ row }: Timed): boolean {
  const report = row.record?.report;
  return Boolean(row.rejection || report?.error || report?.cloned);
}

function groupByStatus(nodes: Timed[]): Record<NodeStatus, Timed[]> {
  const byStatus: Record<NodeStatus, Timed[]> = {
    converged: [],
    pending: [],
    lagging: [],
    offline: [],
    retiring: [],
    revoked: [],
  };
  const failingFirst = nodes.filter(isFailing).concat(nodes.filter((node) => !isFailing(node)));
  for (const node of failingFirst) byStatus[node.row.status].push(node);
  return byStatus;
}

function summarise(nodes: Timed[], byStatus: Record<NodeStatus, Timed[]>): PropagationSummary {
  const serving = nodes.filter(({ row }) => mustServe(row));
  const behind = serving.filter(({ row }) => row.pendingSinceMs !== null);
  return {
    serving: serving.length,
    converged: byStatus.converged.length,
    pending: byStatus.pending.length,
    lagging: byStatus.lagging.length,
    offline: byStatus.offline.length,
    retiring: byStatus.retiring.length,
    revoked: byStatus.revoked.length,
    slowest_node_id: slowest(behind.length > 0 ? behind : serving),
  };
}

function slowest(nodes: Timed[]): string | null {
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
  { row, lagMs }: Timed,
  { zone, question }: ZoneSnapshot,
  presentation: Presentation,
): PropagationNode {
  const { node, record } = row;
  const error = record?.report.error ?? null;
  return {
    node_id: node.id,
    name: node.name,
    pool: node.pool,
    status: row.status,
    applied_version: row.appliedVersion,
    desired_version: zone.version,
    has_version: hasVersionAsked(row, question),
    pending_since: optionalTime(row.pendingSinceMs),
    lag_seconds: lagMs === null ? null : Math.floor(lagMs / 1000),
    lag_ms: lagMs,
    last_seen_at: optionalTime(record?.heartbeat.atMs),
    rejection: rejectionInRow(row),
    config_error: error === null || presentation.showsNodeErrors ? error : HIDDEN_ERROR,
    retired_in_version: retiredInVersion(row),
    silent: row.silent,
    cloned: Boolean(record?.report.cloned),
  };
}

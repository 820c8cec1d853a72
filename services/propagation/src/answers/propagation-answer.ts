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
  type Look,
  lagMsOf,
  mustServe,
  retiredInVersion,
  type Standing,
  undoneBy,
  waitOutcome,
  wasRejected,
} from '@tidemark/core';
import type { InquiryLook } from './inquiry.ts';
import { optionalTime, timingInForce, wholeSecondTime } from './times.ts';

const HIDDEN_ERROR = 'the reason is shown only to an operator (tidemark ctl nodes show)';

export interface Presentation {
  /** A node's whole-configuration error can name other organisations' zones. */
  showsNodeErrors: boolean;
  status?: NodeStatus[];
  limit?: number;
}

interface Timed {
  standing: Standing;
  lagMs: number | null;
}

export function rejectionInRow({ rejection }: Standing): ZoneRejection | null {
  return rejection ? { version: rejection.version, reason: rejection.reason } : null;
}

export function propagationAnswer(look: InquiryLook, presentation: Presentation): Propagation {
  const { evidence, zone, standings, question } = look;
  const timed = standings.map((standing) => ({
    standing,
    lagMs: lagMsOf(evidence, zone, standing),
  }));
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
    desired_at: wholeSecondTime(zone.atMs),
    pools: zone.pools,
    deleted: zone.deleted,
    version: question.version,
    change_id: look.changeId,
    propagated: isPropagated(look),
    outcome: waitOutcome(look),
    undone_by: rollback?.version ?? null,
    undone_by_author: rollback?.author ?? null,
    change_lost: isChangeLost,
    was_rejected: !isChangeLost && wasRejected(look),
    timing: timingInForce(evidence.timing),
    summary: summarise(timed, byStatus),
    nodes: listed.slice(0, presentation.limit).map((node) => toRow(node, look, presentation)),
  };
}

function isFailing({ standing }: Timed): boolean {
  const report = standing.record?.report;
  return Boolean(standing.rejection || report?.error || report?.cloned);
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
  for (const node of failingFirst) byStatus[node.standing.status].push(node);
  return byStatus;
}

function summarise(nodes: Timed[], byStatus: Record<NodeStatus, Timed[]>): PropagationSummary {
  const serving = nodes.filter(({ standing }) => mustServe(standing));
  const behind = serving.filter(({ standing }) => standing.pendingSinceMs !== null);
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
  for (const { standing, lagMs } of nodes) {
    if (lagMs === null || lagMs <= longestMs) continue;
    slowestId = standing.node.id;
    longestMs = lagMs;
  }
  return slowestId;
}

function toRow(
  { standing, lagMs }: Timed,
  { zone, question }: Look,
  presentation: Presentation,
): PropagationNode {
  const { node, record } = standing;
  const error = record?.report.error ?? null;
  return {
    node_id: node.id,
    name: node.name,
    pool: node.pool,
    status: standing.status,
    applied_version: standing.appliedVersion,
    desired_version: zone.version,
    has_version: hasVersionAsked(standing, question),
    pending_since: optionalTime(standing.pendingSinceMs),
    lag_seconds: lagMs === null ? null : Math.floor(lagMs / 1000),
    lag_ms: lagMs,
    last_seen_at: optionalTime(record?.sighting.atMs),
    rejection: rejectionInRow(standing),
    config_error: error === null || presentation.showsNodeErrors ? error : HIDDEN_ERROR,
    retired_in_version: retiredInVersion(standing),
    silent: standing.silent,
    cloned: Boolean(record?.report.cloned),
  };
}

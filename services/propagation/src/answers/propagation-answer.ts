import type {
  NodeStatus,
  Propagation,
  PropagationNode,
  PropagationSummary,
  ZoneRejection,
} from '@tidemark/contracts';
import {
  isPropagated,
  type Look,
  lagMsOf,
  mustServe,
  retiredInVersion,
  type Standing,
  waitOutcome,
} from '@tidemark/core';
import { optionalTime, timingInForce, wholeSecondTime } from './times.ts';

const PROBLEMS_FIRST: NodeStatus[] = [
  'lagging',
  'offline',
  'pending',
  'retiring',
  'converged',
  'revoked',
];
const HIDDEN_ERROR = 'the reason is shown only to an operator (tidemark ctl nodes show)';

export interface Presentation {
  /** A node's whole-configuration error can name other organisations' zones. */
  showsNodeErrors: boolean;
  status?: NodeStatus[];
  limit?: number;
}

export function rejectionOf({ rejection }: Standing): ZoneRejection | null {
  return rejection ? { version: rejection.version, reason: rejection.reason } : null;
}

export function propagationAnswer(look: Look, presentation: Presentation): Propagation {
  const { evidence, zone, standings, question } = look;
  const byStatus = groupByStatus(standings);
  const statuses = PROBLEMS_FIRST.filter((status) => presentation.status?.includes(status) ?? true);
  const listed = ([] as Standing[]).concat(...statuses.map((status) => byStatus[status]));
  return {
    zone_id: zone.id,
    zone: zone.name,
    desired_version: zone.version,
    desired_at: wholeSecondTime(zone.atMs),
    pools: zone.pools,
    deleted: zone.deleted,
    version: question.version,
    propagated: isPropagated(look),
    outcome: waitOutcome(look),
    timing: timingInForce(evidence.timing),
    summary: summarise(look, byStatus),
    nodes: listed
      .slice(0, presentation.limit)
      .map((standing) => toRow(look, standing, presentation)),
  };
}

function groupByStatus(standings: Standing[]): Record<NodeStatus, Standing[]> {
  const byStatus: Record<NodeStatus, Standing[]> = {
    converged: [],
    pending: [],
    lagging: [],
    offline: [],
    retiring: [],
    revoked: [],
  };
  const isFailing = ({ rejection, record }: Standing): boolean =>
    Boolean(rejection || record?.report.error);
  for (const standing of standings)
    if (isFailing(standing)) byStatus[standing.status].push(standing);
  for (const standing of standings)
    if (!isFailing(standing)) byStatus[standing.status].push(standing);
  return byStatus;
}

function summarise(look: Look, byStatus: Record<NodeStatus, Standing[]>): PropagationSummary {
  const serving = look.standings.filter(mustServe);
  const behind = serving.filter((standing) => standing.pendingSinceMs !== null);
  return {
    serving: serving.length,
    converged: byStatus.converged.length,
    pending: byStatus.pending.length,
    lagging: byStatus.lagging.length,
    offline: byStatus.offline.length,
    retiring: byStatus.retiring.length,
    revoked: byStatus.revoked.length,
    slowest_node_id: slowest(look, behind.length > 0 ? behind : serving),
  };
}

function slowest({ evidence, zone }: Look, standings: Standing[]): string | null {
  let slowestId: string | null = null;
  let longestMs = -1;
  for (const standing of standings) {
    const lagMs = lagMsOf(evidence, zone, standing) ?? -1;
    if (lagMs <= longestMs) continue;
    slowestId = standing.node.id;
    longestMs = lagMs;
  }
  return slowestId;
}

function toRow(
  { evidence, zone }: Look,
  standing: Standing,
  presentation: Presentation,
): PropagationNode {
  const { node, record } = standing;
  const lagMs = lagMsOf(evidence, zone, standing);
  const error = record?.report.error ?? null;
  return {
    node_id: node.id,
    name: node.name,
    pool: node.pool,
    status: standing.status,
    applied_version: standing.appliedVersion,
    desired_version: zone.version,
    pending_since: optionalTime(standing.pendingSinceMs),
    lag_seconds: lagMs === null ? null : Math.floor(lagMs / 1000),
    lag_ms: lagMs,
    last_seen_at: optionalTime(record?.sighting.atMs),
    rejection: rejectionOf(standing),
    config_error: error === null || presentation.showsNodeErrors ? error : HIDDEN_ERROR,
    retired_in_version: retiredInVersion(standing),
    silent: standing.silent,
  };
}

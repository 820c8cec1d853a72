import {
  DEFAULT_POOL,
  type Fleet,
  type FleetNode,
  type FleetQuery,
  LIMITS,
  NO_ADDRESSES,
  shortName,
} from '@tidemark/contracts';
import {
  countInService,
  type Evidence,
  explainNode,
  faultsOfNode,
  inServiceLike,
  isInService,
  type LogIndex,
  maintenanceOf,
  type NodeEntry,
  rejectionsOf,
  rolesOf,
  statusRowOf,
  syncStatusOf,
} from '@tidemark/core';
import { invalid, notFound } from '@tidemark/runtime';
import { optionalTime, timingInForce } from './times.ts';

const REJECTIONS_IN_LIST = 10;
const ROLLOUTS_IN_LIST = 100;

export function fleetAnswer(evidence: Evidence, query: FleetQuery): Fleet {
  const inService = countInService(evidence);
  const nodes =
    query.node === undefined
      ? evidence.index
          .nodesByName()
          .map((node) => fleetRow(evidence, node, inService, REJECTIONS_IN_LIST))
      : [nodeInDetail(evidence, query.node, query.cursor)];
  const listed = nodes.filter((node) => query.pool === undefined || node.pool === query.pool);

  const isOtherPool = query.pool !== undefined && query.pool !== DEFAULT_POOL;
  if (isOtherPool && query.node === undefined && listed.length === 0) {
    const message = `no node is in pool "${query.pool}"`;
    throw invalid([{ field: 'pool', message }], 'unknown_pool');
  }

  const summary = {
    total: listed.length,
    synced: 0,
    pending: 0,
    lagging: 0,
    offline: 0,
    revoked: 0,
    rejecting: listed.filter((node) => node.rejected_count > 0 && node.status !== 'revoked').length,
  };
  for (const { status } of listed) summary[status] += 1;
  return {
    timing: timingInForce(evidence.timing),
    summary,
    nodes: listed,
    rollouts: unfinishedRollouts(evidence),
  };
}

function unfinishedRollouts({ index }: Evidence): Fleet['rollouts'] {
  const rollouts = [...index.rollouts.unfinished.values()].sort((a, b) => a.revision - b.revision);
  return rollouts.slice(0, ROLLOUTS_IN_LIST).map(({ id, orgId, zoneId, state }) => ({
    id,
    org: index.orgs.byId(orgId)?.name ?? orgId,
    zone_id: zoneId,
    zone: zoneNameOf(index, zoneId),
    state,
  }));
}

function zoneNameOf(index: LogIndex, zoneId: string): string | null {
  const zone = index.latestZone(zoneId);
  return zone ? shortName(zone.name) : null;
}

function orgNameOf({ index }: Evidence, zoneId: string): string | null {
  return index.orgs.byId(index.latestZone(zoneId)?.orgId ?? '')?.name ?? null;
}

function nodeInDetail(evidence: Evidence, reference: string, cursor = ''): FleetNode {
  const key = reference.toLowerCase();
  const node = evidence.index.nodesByName().find(({ id, name }) => id === key || name === key);
  if (!node) throw notFound('node', reference);
  return {
    ...fleetRow(evidence, node, countInService(evidence)),
    ...zonesBehind(evidence, node, cursor),
  };
}

function fleetRow(
  evidence: Evidence,
  node: NodeEntry,
  inService: Map<string, number>,
  rejectionLimit?: number,
): FleetNode {
  const { index, reports, nowMs } = evidence;
  const rejections = [...rejectionsOf(evidence, node).values()].filter(({ pending }) => !pending);
  const sync = syncStatusOf(evidence, node);
  const { status, cursor, pendingSinceMs, cloned } = sync;
  const record = reports.of(node.id);
  return {
    node_id: node.id,
    name: node.name,
    pool: node.pool,
    status,
    ...explainNode(sync, faultsOfNode(evidence, node, sync, inService)),
    roles: rolesOf(record?.report),
    last_seen_at: optionalTime(record?.heartbeat.atMs),
    silent_seconds: Math.floor(silentForMs(evidence, node) / 1000),
    pending_since: optionalTime(pendingSinceMs),
    lag_seconds:
      pendingSinceMs === null ? null : Math.max(0, Math.floor((nowMs - pendingSinceMs) / 1000)),
    changes_behind: cursor ? index.poolLog(node.pool).countAfter(cursor.revision) : null,
    rejected_count: rejections.length,
    rejected: rejections.slice(0, rejectionLimit).map(({ detail, ...rejection }) => ({
      ...rejection,
      reason: detail ?? rejection.reason,
      zone: zoneNameOf(index, rejection.zone_id),
      org: orgNameOf(evidence, rejection.zone_id),
    })),
    config_error: record?.report.error ?? null,
    agent_version: record?.report.agentVersion ?? null,
    capabilities: [...(record?.report.capabilities ?? [])],
    cloned,
    peers_in_service: inServiceLike(node, inService) - Number(isInService(node, nowMs)),
    canary: node.canary ?? false,
    maintenance: maintenanceOf(node, nowMs),
    ...NO_ADDRESSES,
    ...node.addresses,
  };
}

/** For a node that never polled: the recording time since it was made, erring low. */
function silentForMs({ reports, nowMs }: Evidence, node: NodeEntry): number {
  const { sinceMs = nowMs, clockMs = 0 } = reports.recording ?? {};
  return reports.silentForMs(node) ?? Math.max(0, clockMs - (node.createdAtMs - sinceMs));
}

function zonesBehind(
  evidence: Evidence,
  node: NodeEntry,
  cursor: string,
): Pick<FleetNode, 'behind' | 'behind_count' | 'next_cursor'> {
  const lacked = [...evidence.index.latestZones()].flatMap((zone) => {
    const row = statusRowOf(evidence, zone, node);
    if (!row || (row.pendingSinceMs === null && row.status !== 'retiring')) return [];
    // A deleted zone can share its name with another.
    return { zone, row, key: `${zone.name} ${zone.id}` };
  });
  const rest = lacked.filter(({ key }) => key > cursor).sort((a, b) => (a.key < b.key ? -1 : 1));
  const page = rest.slice(0, LIMITS.zonesBehindListed);
  return {
    behind: page.map(({ zone, row }) => ({
      zone_id: zone.id,
      zone: shortName(zone.name),
      org: orgNameOf(evidence, zone.id),
      status: row.status,
      applied_version: row.appliedVersion,
      desired_version: zone.version,
      pending_since: optionalTime(row.pendingSinceMs),
    })),
    behind_count: lacked.length,
    next_cursor: rest.length > page.length ? page.at(-1)?.key : null,
  };
}

import { FleetStatus } from '@tidemark/contracts';
import {
  type Evidence,
  isDrained,
  type NodeEntry,
  rejectionsOf,
  type SyncStatus,
  subscribes,
  syncStatusOf,
} from '@tidemark/core';

export const NAMED_NODES_PER_PROBLEM = 20;

type NodeProblem = 'offline' | 'lagging' | 'config_error' | 'cloned' | 'rejecting';

export interface FleetSurvey {
  byStatus: Map<FleetStatus, number>;
  problems: { node: string; pool: string; problem: NodeProblem; value: number }[];
  rejectedZones: number;
}

export interface SurveyedNode extends SyncStatus {
  node: NodeEntry;
  error: string | null;
  rejectedZoneIds: string[];
  /** Those of them that no peer takes either. The others are the node's fault. */
  badZoneIds: string[];
}

export function surveyNodes(evidence: Evidence): SurveyedNode[] {
  const { index, reports } = evidence;
  const members = index.nodesByName().map((node) => {
    const sync = syncStatusOf(evidence, node);
    const isAway = sync.status === 'offline' || sync.status === 'revoked';
    // An offline node's rejections may be of versions that have long been replaced.
    const rejected = isAway ? new Map<string, unknown>() : rejectionsOf(evidence, node);
    return { sync, node, rejected, confirmedRevision: isAway ? 0 : (sync.cursor?.revision ?? 0) };
  });

  const takenByKey = new Map<string, boolean>();
  function isTakenIn(pool: string, zoneId: string): boolean {
    const zone = index.latestZone(zoneId);
    const key = `${pool} ${zoneId}`;
    const isTaken =
      takenByKey.get(key) ??
      members.some(
        (peer) =>
          peer.node.pool === pool &&
          (!zone || subscribes(peer.node, zone)) &&
          peer.confirmedRevision >= (zone?.revision ?? 1) &&
          !peer.rejected.has(zoneId),
      );
    takenByKey.set(key, isTaken);
    return isTaken;
  }

  return members.map(({ sync, node, rejected }) => {
    const rejectedZoneIds = [...rejected.keys()];
    const badZoneIds = rejectedZoneIds.filter((zoneId) => !isTakenIn(node.pool, zoneId));
    const error = reports.of(node.id)?.report.error ?? null;
    return { node, error, rejectedZoneIds, badZoneIds, ...sync };
  });
}

export function surveyFleet(evidence: Evidence): FleetSurvey {
  const members = surveyNodes(evidence);
  const byStatus = new Map(FleetStatus.options.map((status) => [status, 0]));
  for (const { status } of members) byStatus.set(status, (byStatus.get(status) ?? 0) + 1);

  const problems: FleetSurvey['problems'] = [];
  const named = new Map<NodeProblem, number>();
  const badZoneIds = new Set<string>();
  for (const member of members) {
    const { node, status, cloned, error, rejectedZoneIds: rejected, badZoneIds: bad } = member;
    // A drained node is expected to be away, and must page nobody.
    if (status === 'revoked' || isDrained(node, evidence.nowMs)) continue;
    const addProblem = (problem: NodeProblem, value = 1): void => {
      const count = named.get(problem) ?? 0;
      named.set(problem, count + 1);
      if (count < NAMED_NODES_PER_PROBLEM)
        problems.push({ node: node.name, pool: node.pool, problem, value });
    };

    if (status === 'offline' || status === 'lagging') addProblem(status);
    if (cloned) addProblem('cloned');
    if (error) addProblem('config_error');
    for (const zoneId of bad) badZoneIds.add(zoneId);
    if (rejected.length > bad.length) addProblem('rejecting', rejected.length - bad.length);
  }
  return { byStatus, problems, rejectedZones: badZoneIds.size };
}

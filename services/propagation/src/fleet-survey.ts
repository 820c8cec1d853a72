import { FleetStatus } from '@tidemark/contracts';
import { type Evidence, isDrained, rejectionsOf, syncStatusOf } from '@tidemark/core';

export const NAMED_NODES_PER_PROBLEM = 20;

type NodeProblem = 'offline' | 'lagging' | 'config_error' | 'cloned' | 'rejecting';

export interface FleetSurvey {
  byStatus: Map<FleetStatus, number>;
  problems: { node: string; pool: string; problem: NodeProblem; value: number }[];
  rejectedZones: number;
  drained: number;
}

/** Counts how many of one pool's synced nodes reject each zone. */
class PoolRejections {
  readonly #rejectionsByZone = new Map<string, number>();
  #nodes = 0;

  addNode(rejectedZoneIds: string[]): void {
    this.#nodes += 1;
    for (const id of rejectedZoneIds) {
      this.#rejectionsByZone.set(id, (this.#rejectionsByZone.get(id) ?? 0) + 1);
    }
  }

  someNodeTakes(zoneId: string): boolean {
    return (this.#rejectionsByZone.get(zoneId) ?? 0) < this.#nodes;
  }
}

/** A rejection is the node's fault when a peer takes the same zone, and otherwise the zone's. */
export function surveyFleet(evidence: Evidence): FleetSurvey {
  const byStatus = new Map(FleetStatus.options.map((status) => [status, 0]));
  const rejectionsByPool = new Map<string, PoolRejections>();
  const members = evidence.index.nodesByName().map((node) => {
    const { status, cloned } = syncStatusOf(evidence, node);
    const report = evidence.reports.of(node.id)?.report;
    // An offline node's rejections may be of versions that have long been replaced.
    const rejected = status === 'offline' ? [] : [...rejectionsOf(evidence, node).keys()];
    const peers = rejectionsByPool.get(node.pool) ?? new PoolRejections();
    rejectionsByPool.set(node.pool, peers);
    if (status === 'synced') peers.addNode(rejected);
    byStatus.set(status, (byStatus.get(status) ?? 0) + 1);
    return { node, status, cloned, error: report?.error, rejected, peers };
  });

  const problems: FleetSurvey['problems'] = [];
  const named = new Map<NodeProblem, number>();
  const badZoneIds = new Set<string>();
  for (const { node, status, cloned, error, rejected, peers } of members) {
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
    const bad = rejected.filter((zoneId) => !peers.someNodeTakes(zoneId));
    for (const zoneId of bad) badZoneIds.add(zoneId);
    if (rejected.length > bad.length) addProblem('rejecting', rejected.length - bad.length);
  }
  const drained = members.filter(({ node }) => isDrained(node, evidence.nowMs)).length;
  return { byStatus, problems, rejectedZones: badZoneIds.size, drained };
}

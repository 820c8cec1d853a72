import type { TrafficReport } from '@tidemark/contracts';
import { CONTROL_GROUP, isTrial, type NodeEntry, roleAt } from '@tidemark/core';
import { type RolloutTraffic, TRAFFIC_SUBJECT } from '@tidemark/rpc';
import type { Gateway } from './poll.ts';

/** Passes on a node's counts for the rollouts in which it has that role, and drops the rest. */
export function relayTraffic(
  { nats, follower }: Gateway,
  node: NodeEntry,
  report: TrafficReport,
): void {
  const { rollouts, head } = follower.index;
  const traffic = report.rollouts.flatMap(
    ({ rollout_id, trial, before, ...counts }): RolloutTraffic[] => {
      const rollout = rollouts.byId(rollout_id);
      const role = rollout && roleAt(rollout, node, head.revision);
      const hasRole = trial ? isTrial(role) : role?.wave === CONTROL_GROUP;
      return role && hasRole ? [{ role, nodeId: node.id, counts, before }] : [];
    },
  );
  if (traffic.length > 0) nats.connection.publish(TRAFFIC_SUBJECT, JSON.stringify(traffic));
}

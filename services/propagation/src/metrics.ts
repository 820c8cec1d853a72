import { type Evidence, isDrained } from '@tidemark/core';
import { Counter, Histogram, observe, type Registry, type Series } from '@tidemark/runtime';
import type { TaggedEvent } from './events/event.ts';
import { NAMED_NODES_PER_PROBLEM, surveyFleet } from './fleet-survey.ts';
import type { View } from './view.ts';

const PROPAGATION_BUCKETS = [0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 900];
const ROLLOUT_STATES = ['running', 'paused', 'aborted'];

/** No label names a zone, and only a bounded number name a node. */
export function observeFleet(registry: Registry, view: View): void {
  type Read = (evidence: Evidence) => number | Series[];
  function gauge(name: string, help: string, labelNames: string[], read: Read): void {
    observe(registry, name, help, () => (view.isReady ? read(view.evidence()) : []), labelNames);
  }

  gauge('tidemark_nodes', 'Nodes by their status in the fleet.', ['status'], (evidence) =>
    [...surveyFleet(evidence).byStatus].map(([status, count]) => [{ status }, count]),
  );
  gauge(
    'tidemark_node_problem',
    `1, or the zones that it rejects and its pool takes, for the first ${NAMED_NODES_PER_PROBLEM} nodes with each problem.`,
    ['node', 'pool', 'problem'],
    (evidence) => surveyFleet(evidence).problems.map(({ value, ...labels }) => [labels, value]),
  );
  gauge(
    'tidemark_rejected_zones',
    'Zones that are rejected in a pool and that no synced node of it takes.',
    [],
    (evidence) => surveyFleet(evidence).rejectedZones,
  );
  gauge(
    'tidemark_drained_nodes',
    'Nodes that verdicts leave out for maintenance.',
    [],
    ({ index, nowMs }) => index.nodesByName().filter((node) => isDrained(node, nowMs)).length,
  );
  gauge(
    'tidemark_rollouts',
    'Rollouts that are running, paused, or aborted and not yet withdrawn.',
    ['state'],
    (evidence) => ROLLOUT_STATES.map((state) => [{ state }, agesOf(evidence, state).length]),
  );
  gauge(
    'tidemark_rollout_oldest_step_seconds',
    'The longest time since a rollout in this state began its wave, was paused or was aborted.',
    ['state'],
    (evidence) =>
      ROLLOUT_STATES.map((state) => [{ state }, Math.max(0, ...agesOf(evidence, state))]),
  );
}

/** The seconds since the last step of each unfinished rollout in this state. */
function agesOf({ index, nowMs }: Evidence, state: string): number[] {
  const rollouts = [...index.rollouts.unfinished.values()].filter((one) => one.state === state);
  return rollouts.map(({ atMs }) => (nowMs - atMs) / 1000);
}

/** Returns the function that counts published events. */
export function observeEvents(registry: Registry): (events: TaggedEvent[]) => void {
  const published = new Counter({
    name: 'tidemark_status_events_total',
    help: 'Status events that this replica has published.',
    registers: [registry],
  });
  const timeToPropagate = new Histogram({
    name: 'tidemark_time_to_propagate_seconds',
    help: 'From a change to its `propagated` event, on the replica that publishes events.',
    buckets: PROPAGATION_BUCKETS,
    registers: [registry],
  });
  const rolloutsEnded = new Counter({
    name: 'tidemark_rollouts_ended_total',
    help: 'Rollouts that were completed or aborted, on the replica that publishes events.',
    labelNames: ['state'],
    registers: [registry],
  });
  return (events) => {
    published.inc(events.length);
    for (const { kind, body } of events) {
      if (kind === 'propagated') timeToPropagate.observe(body.took_ms / 1000);
      const rollout = kind === 'changed' ? body.rollout : undefined;
      const hasEnded = rollout?.state === 'completed' || rollout?.state === 'aborted';
      if (hasEnded && !rollout.withdrawn) rolloutsEnded.inc({ state: rollout.state });
    }
  };
}

import { Counter, Gauge, Histogram, type Registry } from '@tidemark/runtime';
import type { TaggedEvent } from './events/event.ts';
import { NAMED_NODES_PER_PROBLEM, surveyFleet } from './fleet-survey.ts';
import type { View } from './view.ts';

const PROPAGATION_BUCKETS = [0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 900];

/** No label names a zone, and only a bounded number name a node. */
export function observeFleet(registry: Registry, view: View): void {
  const surveyed = { registers: [registry], collect: survey };
  const nodes: Gauge = new Gauge({
    name: 'tidemark_nodes',
    help: 'Nodes by their status in the fleet.',
    labelNames: ['status'],
    ...surveyed,
  });
  const nodeProblems = new Gauge({
    name: 'tidemark_node_problem',
    help: `1, or the zones that it rejects and its pool takes, for the first ${NAMED_NODES_PER_PROBLEM} nodes with each problem.`,
    labelNames: ['node', 'pool', 'problem'],
    ...surveyed,
  });
  const rejectedZones = new Gauge({
    name: 'tidemark_rejected_zones',
    help: 'Zones that are rejected in a pool and that no synced node of it takes.',
    ...surveyed,
  });
  const drainedNodes = new Gauge({
    name: 'tidemark_drained_nodes',
    help: 'Nodes that verdicts leave out for maintenance.',
    ...surveyed,
  });

  function survey(): void {
    drainedNodes.reset();
    nodes.reset();
    nodeProblems.reset();
    rejectedZones.reset();
    if (!view.isReady) return;
    const found = surveyFleet(view.evidence());
    drainedNodes.set(found.drained);
    for (const [status, count] of found.byStatus) nodes.set({ status }, count);
    for (const { value, ...labels } of found.problems) nodeProblems.set(labels, value);
    rejectedZones.set(found.rejectedZones);
  }
}

/** A finished rollout has no state here, so `aborted` means that it is not withdrawn yet. */
export function observeRollouts(registry: Registry, view: View): void {
  const byState = { labelNames: ['state'], registers: [registry], collect: survey };
  const counts: Gauge = new Gauge({
    name: 'tidemark_rollouts',
    help: 'Rollouts that are running, paused, or aborted and not yet withdrawn.',
    ...byState,
  });
  const oldest: Gauge = new Gauge({
    name: 'tidemark_rollout_oldest_step_seconds',
    help: 'The longest time since a rollout in this state began its wave, was paused or was aborted.',
    ...byState,
  });

  function survey(): void {
    counts.reset();
    oldest.reset();
    if (!view.isReady) return;
    const { index, nowMs } = view.evidence();
    for (const state of ['running', 'paused', 'aborted']) {
      const rollouts = [...index.rollouts.unfinished.values()].filter((one) => one.state === state);
      const oldestAtMs = rollouts.reduce((oldestMs, { atMs }) => Math.min(oldestMs, atMs), nowMs);
      counts.set({ state }, rollouts.length);
      oldest.set({ state }, (nowMs - oldestAtMs) / 1000);
    }
  }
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

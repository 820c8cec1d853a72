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

  function survey(): void {
    nodes.reset();
    nodeProblems.reset();
    rejectedZones.reset();
    if (!view.isReady) return;
    const found = surveyFleet(view.evidence());
    for (const [status, count] of found.byStatus) nodes.set({ status }, count);
    for (const { value, ...labels } of found.problems) nodeProblems.set(labels, value);
    rejectedZones.set(found.rejectedZones);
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
  return (events) => {
    published.inc(events.length);
    for (const { kind, body } of events) {
      if (kind === 'propagated') timeToPropagate.observe(body.took_ms / 1000);
    }
  };
}

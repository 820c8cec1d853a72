import assert from 'node:assert/strict';
import { isPropagated, statusRowsOf, waitOutcome } from '@tidemark/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  canFollow,
  StatusTracker,
} from '../../../services/propagation/src/events/status-tracker.ts';
import {
  type Change,
  descends,
  NODES,
  POOLS,
  RealFleet,
  servesInFull,
  ZONES,
} from './real-fleet.ts';

const zone = fc.constantFrom(...ZONES);
const node = fc.constantFrom(...NODES);
const step = (weight: number, name: string, fields = {}) => ({
  weight,
  arbitrary: fc.record({ do: fc.constant(name), ...fields }, { noNullPrototype: true }),
});
const scenarios = fc.array(
  fc.oneof(
    step(8, 'edit', { zone, needsCapability: fc.constantFrom(false, false, true) }),
    step(8, 'repool', { zone, pools: fc.subarray(POOLS) }),
    step(6, 'roll back', { zone, place: fc.nat(20) }),
    step(1, 'delete', { zone }),
    step(3, 'log again', { zone }),
    step(3, 'move', { node, pool: fc.constantFrom(...POOLS) }),
    step(12, 'poll', { node, pageSize: fc.integer({ min: 1, max: 3 }) }),
    step(12, 'sync', { node }),
    step(3, 'refuse', { node, zones: fc.subarray(ZONES, { maxLength: 1 }) }),
    step(4, 'upgrade', { node, isCapable: fc.boolean() }),
    step(2, 'clone', { node, count: fc.constantFrom(1, 1, 2) }),
    step(1, 'restart'),
    step(3, 'dump'),
    step(3, 'restore'),
    step(2, 'copy redis'),
    step(2, 'put redis back'),
    step(2, 'wipe redis'),
  ),
  { maxLength: 70, size: 'max' },
);

function ask(fleet: RealFleet, change: Change) {
  const [evidence, entry] = [fleet.rules.evidence(), fleet.rules.zone(change.zoneId)];
  const isChangeLost = !fleet.rules.versionsOf(entry.id).some(({ mark }) => mark === change.mark);
  const question = { version: change.version, ignoreOffline: false, isChangeLost };
  const snapshot = { evidence, zone: entry, rows: statusRowsOf(evidence, entry), question };
  return { propagated: isPropagated(snapshot), outcome: waitOutcome(snapshot) };
}

function nodesOf(fleet: RealFleet, zoneId: string) {
  const { pools } = fleet.rules.zone(zoneId);
  return NODES.filter((id) => pools.includes(fleet.rules.node(id).pool));
}

function assertEverywhere(fleet: RealFleet, change: Change) {
  const { zoneId } = change;
  assert(descends(fleet.desired(zoneId), change), 'it was undone');
  for (const nodeId of nodesOf(fleet, zoneId)) {
    assert(servesInFull(fleet.reported.get(nodeId)?.get(zoneId), change), `${nodeId} lacks it`);
  }
  if (fleet.rules.zone(zoneId).pools.length > 0) {
    assert(nodesOf(fleet, zoneId).length > 0, 'no node serves it');
    return;
  }
  for (const [nodeId, machines] of fleet.machines) {
    assert(!machines.some(({ served }) => served.has(zoneId)), `${nodeId} still serves it`);
  }
}

/** Once every node is well and has polled, a change that stands must not be kept waiting. */
function assertSettles(fleet: RealFleet) {
  for (const node of NODES) {
    fleet.run({ do: 'clone', node, count: 1 });
    fleet.run({ do: 'refuse', node, zones: [] });
    fleet.run({ do: 'upgrade', node, isCapable: true });
    fleet.run({ do: 'sync', node });
  }
  for (const zoneId of ZONES) {
    const hasNoNodes = nodesOf(fleet, zoneId).length === 0;
    const isServed = fleet.rules.zone(zoneId).pools.length > 0;
    const expected = isServed && hasNoNodes ? 'no_nodes' : 'done';
    assert.equal(ask(fleet, fleet.desired(zoneId)).outcome, expected);
  }
}

/** The events of a round, from a tracker that starts afresh when the real one would. */
function trackerOf(fleet: RealFleet) {
  let tracker: StatusTracker | undefined;
  return () => {
    const evidence = fleet.rules.evidence();
    if (!tracker || !canFollow(evidence.index, tracker.position)) {
      tracker = StatusTracker.fromBaseline(evidence);
    }
    tracker.addReports(null);
    return tracker.round(evidence).map(({ body }) => body);
  };
}

function assertEventIsTrue(fleet: RealFleet, { zone_id, version, undone }) {
  const changes = fleet.rules.versionsOf(zone_id).map(({ mark }) => fleet.changes.get(mark));
  assertEverywhere(fleet, changes[version - 1]);
  for (const earlier of changes.slice(0, version)) {
    const isListed = undone.some(
      ({ from, to }) => from <= earlier.version && earlier.version <= to,
    );
    assert.equal(isListed, !descends(changes[version - 1], earlier));
  }
}

test.for([100_000, 8])(
  'no yes is wrong through rollbacks, restores, lost reports, clones and old agents (window %i)',
  (window) => {
    const outcomes = new Set<string>();
    const property = fc.property(scenarios, (scenario) => {
      const fleet = new RealFleet(window);
      const nextEvents = trackerOf(fleet);
      for (const step of scenario) {
        fleet.run(step);
        for (const change of fleet.changes.values()) {
          const { propagated, outcome } = ask(fleet, change);
          outcomes.add(outcome);
          if (propagated || outcome === 'done') assertEverywhere(fleet, change);
          if (!descends(fleet.desired(change.zoneId), change)) assert.equal(outcome, 'superseded');
        }
        for (const event of nextEvents()) if ('undone' in event) assertEventIsTrue(fleet, event);
      }
      assertSettles(fleet);
    });
    fc.assert(property, { seed: 11, numRuns: 600 });
    expect(outcomes).toEqual(new Set(['done', 'waiting', 'no_nodes', 'superseded', 'deleted']));
  },
);

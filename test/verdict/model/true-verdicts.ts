import assert from 'node:assert/strict';
import { isPropagated, statusRowsOf, waitOutcome, ZoneScan } from '@tidemark/core';
import {
  canFollow,
  StatusTracker,
} from '../../../services/propagation/src/events/status-tracker.ts';
import { type Change, descends, servesInFull, ZONES } from './machine.ts';
import type { RealFleet } from './real-fleet.ts';

function ask(fleet: RealFleet, change: Change) {
  const [evidence, entry] = [fleet.rules.evidence(), fleet.rules.zone(change.zoneId)];
  const isChangeLost = !fleet.rules.versionsOf(entry.id).some(({ mark }) => mark === change.mark);
  const question = { version: change.version, ignoreOffline: false, isChangeLost };
  const snapshot = { evidence, zone: entry, rows: statusRowsOf(evidence, entry), question };
  const scan = new ZoneScan(evidence);
  assert.equal(scan.isPropagated(entry, question), isPropagated(snapshot));
  const latest = { version: entry.version, ignoreOffline: false };
  assert(scan.mayBeBehind(entry) || isPropagated({ ...snapshot, question: latest }));
  return { propagated: isPropagated(snapshot), outcome: waitOutcome(snapshot) };
}

function assertEverywhere(fleet: RealFleet, change: Change) {
  const { zoneId } = change;
  assert(descends(fleet.desired(zoneId), change), 'it was undone');
  for (const nodeId of fleet.nodesOf(zoneId).filter((id) => !fleet.isDrained(id))) {
    const copy = fleet.reported.get(nodeId)?.get(zoneId);
    assert(servesInFull(copy, change), `${nodeId} lacks it`);
    assert(!copy.trial || copy.trial !== change.aborts, `${nodeId} has the trial that it aborted`);
  }
  if (fleet.rules.zone(zoneId).pools.length > 0) {
    const hasIt = (id: string) => servesInFull(fleet.reported.get(id)?.get(zoneId), change);
    assert(fleet.nodesOf(zoneId).some(hasIt), 'no node serves it');
    return;
  }
  for (const [nodeId, machines] of fleet.machines) {
    if (fleet.isDrained(nodeId)) continue;
    assert(!machines.some(({ served }) => served.has(zoneId)), `${nodeId} still serves it`);
  }
}

function assertRemoved(fleet: RealFleet, { stillServedBy }: Change) {
  for (const [nodeId, machines] of fleet.machines) {
    if (fleet.isDrained(nodeId)) continue;
    assert(!machines.some((machine) => stillServedBy.has(machine)), `it never left ${nodeId}`);
  }
}

/** Once every node is well and has polled, a change that stands must not be kept waiting. */
export function assertSettles(fleet: RealFleet) {
  fleet.heal();
  for (const zoneId of ZONES) {
    const hasNoNodes = fleet.nodesOf(zoneId).length === 0;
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

/** Returns the function that checks every answer, and the events since its last call. */
export function watchVerdicts(fleet: RealFleet, outcomes = new Set<string>()) {
  const nextEvents = trackerOf(fleet);
  return () => {
    for (const change of fleet.changes.values()) {
      const { propagated, outcome } = ask(fleet, change);
      outcomes.add(outcome);
      if (propagated || outcome === 'done') assertEverywhere(fleet, change);
      if (outcome === 'done') assertRemoved(fleet, change);
      if (!descends(fleet.desired(change.zoneId), change)) assert.equal(outcome, 'superseded');
    }
    for (const event of nextEvents()) if ('undone' in event) assertEventIsTrue(fleet, event);
  };
}

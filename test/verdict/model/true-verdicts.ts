import assert from 'node:assert/strict';
import { decide, judge, rangeWith, statusRowsOf, ZoneScan } from '@tidemark/core';
import {
  canFollow,
  StatusTracker,
} from '../../../services/propagation/src/events/status-tracker.ts';
import { type Change, descends, overwriteOf, servesInFull, ZONES } from './machine.ts';
import type { RealFleet } from './real-fleet.ts';
import { nameOf } from './simulation.ts';

function ask(fleet: RealFleet, change: Change, role?: 'dns' | 'web') {
  const [evidence, entry] = [fleet.rules.evidence(), fleet.rules.zone(change.zoneId)];
  const isChangeLost = !fleet.historyOf(entry.id).includes(change);
  const overwrite = overwriteOf(change, fleet.desired(entry.id));
  const overwrittenBy = overwrite && { version: overwrite.version, author: 'someone' };
  const question = {
    version: change.version,
    ignoreOffline: false,
    isChangeLost,
    overwrittenBy,
    role,
  };
  const snapshot = {
    evidence,
    zone: entry,
    rows: statusRowsOf(evidence, entry, question),
    question,
  };
  const verdict = judge(snapshot);
  assert(verdict.outcome !== 'done' || verdict.rows.every(({ blocks }) => !blocks));
  if (role) return verdict;

  const scan = new ZoneScan(evidence);
  const plain = { ...question, overwrittenBy: undefined };
  assert.equal(
    scan.isPropagated(entry, plain),
    decide({ ...snapshot, question: plain }).propagated,
  );
  const latest = { version: entry.version, ignoreOffline: false };
  assert(scan.mayBeBehind(entry) || decide({ ...snapshot, question: latest }).propagated);
  return verdict;
}

function assertServes(fleet: RealFleet, nodeId: string, change: Change, role?: string) {
  const copy = (role === 'dns' ? fleet.reportedByDns : fleet.reported)
    .get(nodeId)
    ?.get(change.zoneId);
  // The settings that a node can drop concern only web servers.
  assert(
    role === 'dns' ? descends(copy?.change, change) : servesInFull(copy, change),
    `${nodeId} lacks it`,
  );
  const isAborted = copy.trial && fleet.rules.rollout(copy.trial.id)?.state === 'aborted';
  assert(!isAborted, `${nodeId} has an aborted trial`);
}

function assertEverywhere(fleet: RealFleet, change: Change, role?: string) {
  const { zoneId } = change;
  const desired = fleet.desired(zoneId);
  const counts = (id: string) => !fleet.isDrained(id) && (!role || fleet.hasRole(id, role));
  assert(descends(desired, change), 'it was undone');
  const nodeIds = fleet.nodesOf(zoneId).filter(counts);
  for (const nodeId of nodeIds) assertServes(fleet, nodeId, change, role);
  if (fleet.rules.zone(zoneId).pools.length > 0) {
    assert(nodeIds.length > 0, 'no node serves it');
    const declared = fleet
      .nodesOf(zoneId)
      .flatMap((id) => fleet.rules.reports.of(id)?.report.roles ?? []);
    for (const needed of role ? [] : [...declared, ...(desired.hasOrigin ? ['web'] : [])]) {
      assert(
        nodeIds.some((id) => fleet.hasRole(id, needed)),
        `no ${needed} node serves it`,
      );
    }
    return;
  }

  const isLastOfName = fleet.rules.zoneNamed(nameOf(zoneId)).id === zoneId;
  const isMeant = (id: string) => (isLastOfName ? nameOf(id) === nameOf(zoneId) : id === zoneId);
  for (const nodeId of fleet.nodeIds.filter(counts)) {
    for (const { served, wanted, refusesOnlyAsWeb } of fleet.machines.get(nodeId)) {
      const held = role === 'dns' && refusesOnlyAsWeb ? wanted : served;
      assert(![...held.keys()].some(isMeant), `${nodeId} still serves it`);
    }
  }
}

function assertWasServed(fleet: RealFleet, change: Change, latest: Change) {
  const overwrite = fleet.neverServed.get(change);
  assert(!overwrite || !descends(latest, overwrite), 'a node refused it until it was overwritten');
}

/** A script may look at the rows alone. */
function assertRowsAreTrue(fleet: RealFleet, { id }) {
  for (const { node, status } of statusRowsOf(fleet.rules.evidence(), fleet.rules.zone(id))) {
    if (status === 'converged') assertServes(fleet, node.id, fleet.desired(id));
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
  for (const { id: zoneId } of ZONES.map((name) => fleet.rules.zoneNamed(name))) {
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
  const changes = fleet.historyOf(zone_id).filter((change) => change.version <= version);
  const announced = changes.at(-1);
  assertEverywhere(fleet, announced);
  const wasInPool = (change: Change) =>
    fleet.rules.versionsOf(zone_id).find(({ mark }) => mark === change.mark).pools.length > 0;
  const lastServed = wasInPool(announced) ? 0 : (changes.findLast(wasInPool)?.version ?? 0);
  for (const earlier of changes) {
    if (earlier.version <= lastServed) {
      assert(rangeWith(undone, earlier.version), 'a withdrawal covers it');
      continue;
    }
    if (rangeWith(undone, earlier.version)) {
      assert(
        !descends(announced, earlier) || wasOverwritten(fleet, earlier),
        'it is listed for no reason',
      );
      continue;
    }
    assert(descends(announced, earlier), 'it covers an undone change');
    assertWasServed(fleet, earlier, announced);
  }
}

function wasOverwritten(fleet: RealFleet, change: Change) {
  return fleet.historyOf(change.zoneId).some((later) => overwriteOf(change, later));
}

/** Returns the function that checks every answer, and the events since its last call. */
export function watchVerdicts(fleet: RealFleet, outcomes = new Set<string>()) {
  const nextEvents = trackerOf(fleet);
  return () => {
    for (const change of fleet.changes.values()) {
      if (!fleet.rules.zone(change.zoneId)) continue;
      const { propagated, outcome, reason } = ask(fleet, change);
      outcomes.add(outcome).add(reason);
      if (propagated || outcome === 'done') {
        assertEverywhere(fleet, change);
        assertWasServed(fleet, change, fleet.desired(change.zoneId));
      }
      const role = change.version % 2 ? 'dns' : 'web';
      if (ask(fleet, change, role).propagated) assertEverywhere(fleet, change, role);
      if (outcome === 'done') assertRemoved(fleet, change);
      if (!descends(fleet.desired(change.zoneId), change)) assert.equal(outcome, 'superseded');
    }
    for (const name of ZONES) assertRowsAreTrue(fleet, fleet.rules.zoneNamed(name));
    for (const event of nextEvents()) if ('undone' in event) assertEventIsTrue(fleet, event);
  };
}

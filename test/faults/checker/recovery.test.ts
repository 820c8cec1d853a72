import { expect, test } from 'vitest';
import { slowRecoveries } from './bounds.ts';
import { unsettled } from './convergence.ts';
import { body, example, nodeEvent, propagated, resync, zoneVersion } from './example.ts';
import { hasRecovered } from './recovery.ts';

/** The faults end at 200 ms. Another zone has a version that the node lacks, so it is not synced. */
function withUnappliedVersion(write: string, atMs: number) {
  const { history, round } = example();
  const { settlement, healedAtMs } = round;
  settlement.zones.push({ ...zoneVersion(1, write, atMs), id: 'other' });
  settlement.eventCount = history.events.push(nodeEvent(280, 'moved'));
  return { history, settlement, recovered: () => hasRecovered(history, settlement, healedAtMs) };
}

test('a commit after the faults is no part of recovery, but must still settle', () => {
  const { history, settlement, recovered } = withUnappliedVersion('edit-1', 250);
  expect(recovered()).toBe(true);
  expect(unsettled(history, settlement)).toContain('edge lacks edit-1');
});

test('a commit during the faults is timed, and so is any ordinary change', () => {
  expect(withUnappliedVersion('edit-1', 150).recovered()).toBe(false);
  expect(withUnappliedVersion('third', 250).recovered()).toBe(false);
});

test('a late commit excuses no other zone', () => {
  const { settlement, recovered } = withUnappliedVersion('edit-1', 250);
  settlement.nodes[0].contents.zone = 'first';
  expect(recovered()).toBe(false);
});

/** The subscriber read the API before the node had reported, and has heard nothing of it since. */
function afterResync(write: string) {
  const { history, settlement, recovered } = withUnappliedVersion(write, 250);
  history.events.splice(3, Infinity, resync(205));
  history.rereadings.push({ atMs: 206, eventCount: 4, answers: [body(2, null)] });
  history.events.push(propagated(261, 2));
  settlement.eventCount = history.events.length;
  return { history, settlement, recovered };
}

test('after a resync, the synced event may wait for a late commit, but must come', () => {
  const { history, settlement, recovered } = afterResync('edit-1');
  expect(recovered()).toBe(true);
  expect(unsettled(history, settlement)).toContainEqual(expect.stringContaining('events leave'));
});

test('after a resync with no late commit, the synced event is part of recovery', () => {
  const { settlement, recovered } = afterResync('edit-1');
  settlement.zones.pop();
  expect(recovered()).toBe(false);
});

test('a late commit has the same bound, counted from the commit', () => {
  const { history, settlement } = withUnappliedVersion('edit-1', 5000);
  history.rounds[0].recoveredAtMs = 300;
  settlement.atMs = 14_000;
  expect(slowRecoveries(history)).toEqual([]);
  settlement.atMs = 14_001;
  expect(slowRecoveries(history)).toHaveLength(1);
});

test('so has an abort after the faults, and one during them is part of recovery', () => {
  const { history, settlement, recovered } = withUnappliedVersion('third', 150);
  settlement.aborts = [{ id: 'other', atMs: 150 }];
  expect(recovered()).toBe(false);
  settlement.aborts = [{ id: 'other', atMs: 5000 }];
  expect(recovered()).toBe(true);
  history.rounds[0].recoveredAtMs = 300;
  settlement.atMs = 14_000;
  expect(slowRecoveries(history)).toEqual([]);
  settlement.atMs = 14_001;
  expect(slowRecoveries(history)).toHaveLength(1);
});

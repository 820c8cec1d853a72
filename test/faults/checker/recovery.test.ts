import { expect, test } from 'vitest';
import { unsettled } from './convergence.ts';
import { example, nodeEvent, zoneVersion } from './example.ts';
import { hasRecovered } from './recovery.ts';

/** The faults end at 200 ms. Another zone has a version that the node lacks, so it is not synced. */
function withUnappliedVersion(write: string, atMs: number) {
  const { history, round } = example();
  const { settlement, healedAtMs } = round;
  settlement.zones.push({ ...zoneVersion(1, write, atMs), id: 'other' });
  settlement.eventCount = history.events.push(nodeEvent(280, 'moved'));
  return { history, settlement, recovered: () => hasRecovered(history, settlement, healedAtMs) };
}

test('a commit after the faults is not timed, but must still settle', () => {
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

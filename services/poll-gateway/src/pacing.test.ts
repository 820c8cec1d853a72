import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pacing } from './pacing.ts';

beforeEach(() => vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => vi.useRealTimers());

function changeEvery(gapMs: number, changes: number) {
  const pacing = new Pacing();
  for (let change = 0; change < changes; change++) {
    vi.advanceTimersByTime(gapMs);
    pacing.countChange(['eu']);
  }
  return pacing;
}

test('a burst is ten changes to one pool within a second', () => {
  expect(changeEvery(1, 9).isInBurst('eu')).toBe(false);
  expect(changeEvery(112, 50).isInBurst('eu')).toBe(false);
  expect(changeEvery(111, 10).isInBurst('eu')).toBe(true);
  expect(changeEvery(111, 10).isInBurst('us')).toBe(false);
});

test('a burst ends by itself', () => {
  const pacing = changeEvery(1, 50);
  vi.advanceTimersByTime(1000);
  expect(pacing.isInBurst('eu')).toBe(false);
});

test('polls that wait together share a tick, and later ones get the next', async () => {
  const pacing = new Pacing();
  const tick = pacing.nextTick();
  expect(pacing.nextTick()).toBe(tick);
  await tick;
  expect(pacing.nextTick()).not.toBe(tick);
});

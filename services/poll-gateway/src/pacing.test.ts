import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pacing } from './pacing.ts';

beforeEach(() => vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => vi.useRealTimers());

function changeEvery(gapMs: number, changes: number) {
  const pacing = new Pacing();
  for (let change = 0; change < changes; change++) {
    vi.advanceTimersByTime(gapMs);
    pacing.noteChange(['eu']);
  }
  return pacing;
}

test('a rush is ten changes to one pool within a second', () => {
  expect(changeEvery(1, 9).isInRush('eu')).toBe(false);
  expect(changeEvery(112, 50).isInRush('eu')).toBe(false);
  expect(changeEvery(111, 10).isInRush('eu')).toBe(true);
  expect(changeEvery(111, 10).isInRush('us')).toBe(false);
});

test('a rush ends by itself', () => {
  const pacing = changeEvery(1, 50);
  vi.advanceTimersByTime(1000);
  expect(pacing.isInRush('eu')).toBe(false);
});

test('polls that wait together share a beat, and later ones get the next', async () => {
  const pacing = new Pacing();
  const beat = pacing.nextBeat();
  expect(pacing.nextBeat()).toBe(beat);
  await beat;
  expect(pacing.nextBeat()).not.toBe(beat);
});

import { expect, onTestFinished, test, vi } from 'vitest';
import { Outage } from './outage.ts';

test('a lasting failure is worth one line a minute', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const outage = new Outage();
  const loggedAt: number[] = [];
  for (let second = 0; second < 150; second++) {
    if (outage.isNewCause(new Error('refused'))) loggedAt.push(second);
    vi.advanceTimersByTime(1000);
  }
  expect(loggedAt).toEqual([0, 60, 120]);
});

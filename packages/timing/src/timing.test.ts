import { getEventListeners } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { backoffMs, formatCompactDuration, pause, sleep, withJitter } from './index.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test('any signal ends a pause, which leaves no timer or listener behind', async () => {
  vi.useFakeTimers();
  const [idle, aborted] = [new AbortController(), new AbortController()];
  const ended = vi.fn();
  const pausing = pause(Infinity, idle.signal, aborted.signal).then(ended);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(ended).not.toHaveBeenCalled();
  aborted.abort();
  await pausing;
  await pause(1000, aborted.signal);
  expect(vi.getTimerCount()).toBe(0);
  expect(getEventListeners(idle.signal, 'abort')).toEqual([]);
});

test("an aborted sleep rejects with the signal's reason", async () => {
  const controller = new AbortController();
  const sleeping = sleep(60_000, controller.signal);
  controller.abort('stop');
  await expect(sleeping).rejects.toBe('stop');
  await expect(sleep(60_000, controller.signal)).rejects.toBe('stop');
});

test('a backoff doubles up to its cap, and jitter is added to a minimum', () => {
  const delays = [1, 2, 3, 5000].map((failures) => backoffMs(failures, 200, 500));
  expect(delays).toEqual([200, 400, 500, 500]);
  vi.spyOn(Math, 'random').mockReturnValue(0.5);
  expect([withJitter(400), withJitter(400, 1000)]).toEqual([300, 1100]);
});

test('a compact duration has at most two units', () => {
  const texts = [0, 411.2, 4240, 41_900, 200_000, 3_601_000, 190_800_000].map(
    formatCompactDuration,
  );
  expect(texts).toEqual(['0s', '412ms', '4.2s', '41s', '3m20s', '1h', '2d5h']);
});

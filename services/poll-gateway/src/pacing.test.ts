import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pacing } from './pacing.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("one organisation's burst does not hold back another's change, and many at once are a burst too", async () => {
  const pacing = new Pacing();
  let revision = 0;
  const change = (orgId: string) =>
    pacing.countChange({ orgId, revision: ++revision, pools: ['eu'] });
  const pool = pacing.of('eu');
  for (let count = 0; count < 30; count++) change('busy');
  expect([pool.holdsBack(20), pacing.of('us').holdsBack(20)]).toEqual([true, false]);

  const tick = pool.nextTick();
  change('quiet');
  await tick;
  expect([pool.holdsBack(30), pool.holdsBack(31)]).toEqual([false, true]);

  for (let count = 0; count < 30; count++) change(`org-${count}`);
  expect(pool.holdsBack(revision - 1)).toBe(true);
  vi.advanceTimersByTime(1000);
  expect(pool.holdsBack(revision - 1)).toBe(false);
});

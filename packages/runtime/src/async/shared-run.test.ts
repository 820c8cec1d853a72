import { expect, test, vi } from 'vitest';
import { SharedRun } from './shared-run.ts';

test('callers share the next run, never the one under way, even if that one fails', async () => {
  const runs: { resolve: () => void; reject: (error: Error) => void }[] = [];
  const shared = new SharedRun(
    () => new Promise((resolve, reject) => runs.push({ resolve, reject })),
  );

  const first = shared.run();
  const later = [shared.run(), shared.run()];
  expect(runs).toHaveLength(1);
  runs[0].reject(new Error('lost'));
  await expect(first).rejects.toThrow('lost');

  await vi.waitFor(() => expect(runs).toHaveLength(2));
  runs[1].resolve();
  await Promise.all(later);
  expect(runs).toHaveLength(2);
});

import { setImmediate } from 'node:timers/promises';
import type { Transaction } from '../database/database.ts';

// Every tenant's requests share one thread, and a 32 MiB change is seconds of work.

const SLICE_MS = 1;
const KEEP_ALIVE_MS = 1000;

let sliceEndMs = 0;

/** Await it in each round of a long loop. Once in a slice, it lets other requests run. */
export async function shareThread(): Promise<void> {
  if (performance.now() < sliceEndMs) return;
  await setImmediate();
  sliceEndMs = performance.now() + SLICE_MS;
}

export async function runInSlices<Result>(steps: Generator<void, Result>): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await shareThread();
  }
}

/**
 * Postgres ends a transaction that stays idle, and on a busy replica work in slices can take that
 * long. A replica that has stalled runs no timers, so its transactions still end.
 */
export async function keepAlive<Result>(
  transaction: Transaction,
  work: () => Promise<Result>,
): Promise<Result> {
  const timer = setInterval(() => transaction.send('SELECT 1'), KEEP_ALIVE_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}

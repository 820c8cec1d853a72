import { setImmediate } from 'node:timers/promises';

// Every tenant's requests share one thread, and a 32 MiB change is seconds of work.

const SLICE_MS = 10;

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

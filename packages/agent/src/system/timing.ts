import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_RETRY_MS = 500;
const CONDITION_STEP_MS = 10;
const LONGEST_CONDITION_STEP_MS = 100;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Doubles with each failure up to the cap. Half of it is random, so that a fleet spreads out. */
export function backoffMs(failures: number, capMs: number): number {
  const ceilingMs = Math.min(capMs, FIRST_RETRY_MS * 2 ** (failures - 1));
  return ceilingMs / 2 + (Math.random() * ceilingMs) / 2;
}

/** Like `AbortSignal.any`, which on Node 20 leaks an entry in a long-lived signal at every use. */
export async function withAnySignal<Result>(
  signals: AbortSignal[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const joined = new AbortController();
  const abort = (): void => joined.abort();
  for (const signal of signals) {
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
  }
  try {
    return await work(joined.signal);
  } finally {
    for (const signal of signals) signal.removeEventListener('abort', abort);
  }
}

/** Sleeps, but returns early once any of the signals fires. */
export async function pause(durationMs: number, ...signals: AbortSignal[]): Promise<void> {
  const delayMs = Math.min(Math.max(durationMs, 0), LONGEST_TIMER_MS);
  await withAnySignal(signals, (signal) => sleep(delayMs, undefined, { signal }).catch(() => {}));
}

/** False when the time ran out first. */
export async function waitUntil(
  condition: () => Promise<boolean>,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<boolean> {
  const deadlineMs = performance.now() + timeoutMs;
  let stepMs = CONDITION_STEP_MS;
  while (!(await condition())) {
    if (performance.now() > deadlineMs) return false;
    await sleep(stepMs, undefined, { signal });
    stepMs = Math.min(stepMs * 1.25, LONGEST_CONDITION_STEP_MS);
  }
  return true;
}

/** A repeating event. Take `next` before looking at the state, and no occurrence is missed. */
export class Pulse {
  #controller = new AbortController();

  get next(): AbortSignal {
    return this.#controller.signal;
  }

  fire(): void {
    const fired = this.#controller;
    this.#controller = new AbortController();
    fired.abort();
  }
}

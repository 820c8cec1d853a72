/** `setTimeout` fires at once when it is given a longer delay than this. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
const CONDITION_STEP_MS = 10;
const LONGEST_CONDITION_STEP_MS = 100;

/** Resolves after the delay, or as soon as any of the signals aborts. It never rejects. */
export function pause(delayMs: number, ...signals: AbortSignal[]): Promise<void> {
  if (signals.some((signal) => signal.aborted)) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(end, Math.min(Math.max(delayMs, 0), LONGEST_TIMER_MS));
    function end(): void {
      clearTimeout(timer);
      for (const signal of signals) signal.removeEventListener('abort', end);
      resolve();
    }
    for (const signal of signals) signal.addEventListener('abort', end);
  });
}

/** Like `pause`, but rejects with the signal's reason when it aborts. */
export async function sleep(delayMs: number, signal?: AbortSignal): Promise<void> {
  await (signal ? pause(delayMs, signal) : pause(delayMs));
  signal?.throwIfAborted();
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
    await sleep(stepMs, signal);
    stepMs = Math.min(stepMs * 1.25, LONGEST_CONDITION_STEP_MS);
  }
  return true;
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

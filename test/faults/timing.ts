import { setTimeout as sleep } from 'node:timers/promises';

export const POLL_INTERVAL_MS = 3000;
export const LAGGING_AFTER_MS = 2 * POLL_INTERVAL_MS;
export const OFFLINE_AFTER_MS = 6 * POLL_INTERVAL_MS;

/** The product's own bounds. Only the long run fails on them. */
export const RECOVERY_BOUND_MS = 3 * POLL_INTERVAL_MS;
export const DRAIN_BOUND_MS = 5000;

/** Only a hang reaches this. */
export const GIVE_UP_MS = 120_000;

/** Resolves after the delay, or as soon as the signal aborts. */
export function pause(delayMs: number, signal?: AbortSignal): Promise<void> {
  return sleep(Math.max(0, delayMs), undefined, { signal }).catch(() => {});
}

export async function waitUntil(
  what: string,
  holds: () => boolean | Promise<boolean>,
  signal: AbortSignal,
): Promise<void> {
  const deadlineMs = Date.now() + GIVE_UP_MS;
  while (!(await holds())) {
    signal.throwIfAborted();
    if (Date.now() > deadlineMs) throw new Error(`Gave up waiting until ${what}.`);
    await pause(100, signal);
  }
}

/** Runs `work` with a signal that also aborts after the limit. */
export async function within<Result>(
  limitMs: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const limited = new AbortController();
  const abort = (): void => limited.abort();
  const timer = setTimeout(abort, signal.aborted ? 0 : limitMs);
  signal.addEventListener('abort', abort);
  try {
    return await work(limited.signal);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}

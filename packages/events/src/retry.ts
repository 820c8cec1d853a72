import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_RETRY_MS = 250;

export function retryDelayMs(earlierFailures: number, longestMs: number): number {
  return Math.min(FIRST_RETRY_MS * 2 ** earlierFailures, longestMs);
}

/** Ends early, without an error, when the signal aborts. */
export async function pause(durationMs: number, signal: AbortSignal): Promise<void> {
  await sleep(durationMs, undefined, { signal }).catch(() => undefined);
}

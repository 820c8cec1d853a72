import type { Route } from '@tidemark/contracts';
import { TidemarkError } from './error.ts';

const FIRST_BACKOFF_MS = 200;
const LONGEST_BACKOFF_MS = 2000;
/** Told to stay away for longer, a call fails at once and leaves the choice to its caller. */
const LONGEST_RETRY_AFTER_MS = 30_000;

export function mayRetry(route: Route, error: unknown): error is TidemarkError {
  if (!(error instanceof TidemarkError) || !error.transient) return false;
  if ((error.retryAfterMs ?? 0) > LONGEST_RETRY_AFTER_MS) return false;
  // A 429 was refused before it did anything. Any other failure may have taken effect.
  return error.status === 429 || route.method === 'GET' || route.changesZone === true;
}

/** Exponential, with jitter so that clients cut off together do not return together. */
export function retryDelayMs(earlierFailures: number, error: TidemarkError): number {
  const ceilingMs = Math.min(FIRST_BACKOFF_MS * 2 ** earlierFailures, LONGEST_BACKOFF_MS);
  const jitterMs = (Math.random() * ceilingMs) / 2;
  return Math.max(ceilingMs / 2, error.retryAfterMs ?? 0) + jitterMs;
}

export function sleep(durationMs: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', interrupt);
      resolve();
    }, durationMs);
    function interrupt(): void {
      clearTimeout(timer);
      reject(signal?.reason);
    }
    signal?.addEventListener('abort', interrupt, { once: true });
  });
}

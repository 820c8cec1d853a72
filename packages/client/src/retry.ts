import type { Route } from '@tidemark/contracts';
import { backoffMs, withJitter } from '@tidemark/timing';
import { TidemarkError } from './error.ts';

const FIRST_BACKOFF_MS = 200;
const LONGEST_BACKOFF_MS = 2000;
/** With a longer `Retry-After`, the call fails at once and its caller decides whether to retry. */
const LONGEST_RETRY_AFTER_MS = 30_000;

export function mayRetry(route: Route, error: unknown): error is TidemarkError {
  if (!(error instanceof TidemarkError) || !error.transient) return false;
  if ((error.retryAfterMs ?? 0) > LONGEST_RETRY_AFTER_MS) return false;
  // A 429 was refused before it did anything. Any other failure may have taken effect.
  return error.status === 429 || route.method === 'GET' || route.changesZone === true;
}

/** An exponential backoff, and never shorter than the server's `Retry-After`. */
export function retryDelayMs(earlierFailures: number, error: TidemarkError): number {
  const delayMs = backoffMs(earlierFailures + 1, FIRST_BACKOFF_MS, LONGEST_BACKOFF_MS);
  return withJitter(delayMs, error.retryAfterMs ?? 0);
}

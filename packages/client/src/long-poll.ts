import { sleep } from '@tidemark/timing';
import { badArgument, TidemarkError } from './error.ts';
import { retryDelayMs } from './retry.ts';
import type { AttemptOptions } from './route-types.ts';

/** Shorter than the idle limit of common proxies. */
export const QUIET_HOLD_MS = 25_000;
export const PROGRESS_HOLD_MS = 300;
/** A hold ends this long before the deadline, so that a timeout reports fresh statuses. */
const LAST_ANSWER_MARGIN_MS = 250;
/** How late an answer may be before its connection counts as stalled. Doubles on each stall. */
const FIRST_STALL_TIMEOUT_MS = 3000;
const SHORTEST_FIRST_REQUEST_MS = 1000;
const SHORTEST_ROUND_MS = 100;

export interface LongPollOptions<Answer> {
  org: string;
  /** A name or an id. A deleted zone answers only to its id. */
  zone: string;
  /** With 0, it asks once. */
  timeoutMs: number;
  onProgress?: (answer: Answer) => void;
  /** Called for each failed request that the wait will retry. */
  onOutage?: (error: TidemarkError) => void;
  signal?: AbortSignal;
}

interface Question<Answer, Result> {
  ask(previous: Answer | null, holdSeconds: number, attempt: AttemptOptions): Promise<Answer>;
  longestHoldMs(previous: Answer): number;
  /** Null while the wait must go on. */
  conclude(answer: Answer): Result | null;
}

/** `error` is set when the last request failed, so `answer` is stale or missing. */
export interface TimedOut<Answer> {
  outcome: 'timeout';
  answer: Answer | null;
  error: TidemarkError | null;
}

/** Once the URL has worked, an unexpected answer is a proxy's error page during a restart. */
export function isOutage(error: unknown, hasAnswered: boolean): error is TidemarkError {
  if (!(error instanceof TidemarkError)) return false;
  return error.transient || (hasAnswered && error.code === 'unexpected_answer');
}

/** Repeats a held request, through outages, until an answer concludes it or the time is up. */
export async function longPoll<Answer, Result>(
  options: LongPollOptions<Answer>,
  question: Question<Answer, Result>,
): Promise<Result | TimedOut<Answer>> {
  if (!(options.timeoutMs >= 0)) throw badArgument('timeoutMs: must be zero or more');
  const { signal } = options;
  const deadline = performance.now() + options.timeoutMs;
  const remainingMs = (): number => Math.max(0, deadline - performance.now());
  let answer: Answer | null = null;
  let outage: TidemarkError | null = null;
  let failures = 0;
  let stallTimeoutMs = FIRST_STALL_TIMEOUT_MS;

  do {
    const startedAt = performance.now();
    // After an outage, ask without a hold: the caller learns at once that the server is back.
    const holdMs: number =
      answer && !outage ? fitHoldMs(question.longestHoldMs(answer), remainingMs()) : 0;
    const isFirst = answer === null && outage === null;
    const allowedMs = isFirst ? Math.max(remainingMs(), SHORTEST_FIRST_REQUEST_MS) : remainingMs();
    const limitMs = Math.min(holdMs + stallTimeoutMs, allowedMs);
    // With no time to wait, the one request gets the client's usual limit.
    const timeoutMs = options.timeoutMs === 0 ? undefined : limitMs;
    try {
      answer = await question.ask(answer, holdMs / 1000, { timeoutMs, retries: 0, signal });
    } catch (error) {
      if (!isOutage(error, answer !== null)) throw error;
      // An answer that the deadline cut short was not yet late, so it is no sign of an outage.
      const cutByDeadline = error.code === 'timeout' && limitMs < holdMs + stallTimeoutMs;
      if (cutByDeadline && !isFirst) break;
      if (error.code === 'timeout') stallTimeoutMs *= 2;
      outage = error;
      options.onOutage?.(error);
      await sleep(Math.min(retryDelayMs(failures++, error), remainingMs()), signal);
      continue;
    }
    outage = null;
    failures = 0;
    options.onProgress?.(answer);
    const result = question.conclude(answer);
    if (result !== null) return result;
    // A server that is shutting down ends its holds early.
    const pauseMs = Math.min(holdMs, SHORTEST_ROUND_MS) - (performance.now() - startedAt);
    if (pauseMs > 0) await sleep(Math.min(pauseMs, remainingMs()), signal);
  } while (remainingMs() > 0);

  return { outcome: 'timeout', answer, error: outage };
}

function fitHoldMs(longestMs: number, remainingMs: number): number {
  const beforeMarginMs = remainingMs - LAST_ANSWER_MARGIN_MS;
  return Math.ceil(Math.min(longestMs, beforeMarginMs > 0 ? beforeMarginMs : remainingMs));
}

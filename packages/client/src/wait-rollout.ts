import { isFinished, type Rollout } from '@tidemark/contracts';
import { sleep } from '@tidemark/timing';
import { badArgument, TidemarkError } from './error.ts';
import { retryDelayMs } from './retry.ts';
import type { RouteCaller } from './route-types.ts';

/** Shorter than the idle limit of common proxies. */
const QUIET_HOLD_MS = 25_000;
const PROGRESS_HOLD_MS = 250;
/** A server that is shutting down ends its holds early. */
const SHORTEST_ROUND_MS = 100;
/** How late an answer may be before its connection counts as stalled. */
const STALL_TIMEOUT_MS = 5000;

export interface RolloutWaitOptions {
  org: string;
  /** A name or an id. A deleted zone answers only to its id. */
  zone: string;
  rollout: string;
  /** With 0, it asks once. */
  timeoutMs: number;
  onProgress?: (rollout: Rollout) => void;
  /** Called for each failed request that the wait will retry. */
  onOutage?: (error: TidemarkError) => void;
  signal?: AbortSignal;
}

export type RolloutWaitResult =
  /** A completed rollout's version has yet to propagate: wait for its `change_id`. */
  | { outcome: 'completed' | 'withdrawn'; rollout: Rollout }
  /** `error` is set when the last request failed, so `rollout` is stale or missing. */
  | { outcome: 'timeout'; rollout: Rollout | null; error: TidemarkError | null };

export async function waitForRollout(
  client: RouteCaller,
  options: RolloutWaitOptions,
): Promise<RolloutWaitResult> {
  if (!(options.timeoutMs >= 0)) throw badArgument('timeoutMs: must be zero or more');
  const { org, signal } = options;
  const deadline = performance.now() + options.timeoutMs;
  const remainingMs = (): number => Math.max(0, deadline - performance.now());
  const longestHoldMs = options.onProgress ? PROGRESS_HOLD_MS : QUIET_HOLD_MS;
  let rollout: Rollout | null = null;
  let outage: TidemarkError | null = null;
  let failures = 0;

  do {
    const startedAt = performance.now();
    const holdMs: number =
      rollout && !outage ? Math.ceil(Math.min(longestHoldMs, remainingMs())) : 0;
    const params: Record<'org' | 'zone' | 'rollout', string> = {
      org,
      zone: rollout?.zone_id ?? options.zone,
      rollout: options.rollout,
    };
    const attempt = { timeoutMs: holdMs + STALL_TIMEOUT_MS, retries: 0, signal };
    try {
      rollout = await client.call('getRollout', {
        params,
        query: { wait: holdMs / 1000 },
        ...attempt,
      });
    } catch (error) {
      if (!(error instanceof TidemarkError)) throw error;
      // Once the URL has worked, an unexpected answer is a proxy's error page during a restart.
      if (!error.transient && !(rollout && error.code === 'unexpected_answer')) throw error;
      outage = error;
      options.onOutage?.(error);
      await sleep(Math.min(retryDelayMs(failures++, error), remainingMs()), signal);
      continue;
    }
    outage = null;
    failures = 0;
    options.onProgress?.(rollout);
    if (isFinished(rollout))
      return { outcome: rollout.withdrawn ? 'withdrawn' : 'completed', rollout };
    await sleep(Math.min(holdMs, SHORTEST_ROUND_MS) - (performance.now() - startedAt), signal);
  } while (remainingMs() > 0);

  return { outcome: 'timeout', rollout, error: outage };
}

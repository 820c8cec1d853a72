import { isFinished, type Rollout } from '@tidemark/contracts';
import type { TidemarkError } from './error.ts';
import { type LongPollOptions, longPoll, PROGRESS_HOLD_MS, QUIET_HOLD_MS } from './long-poll.ts';
import type { RouteCaller } from './route-types.ts';

export interface RolloutWaitOptions extends LongPollOptions<Rollout> {
  rollout: string;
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
  const { org, zone, rollout: id } = options;
  const result = await longPoll(options, {
    ask(previous, wait, attempt) {
      const params = { org, zone: previous?.zone_id ?? zone, rollout: id };
      return client.call('getRollout', { params, query: { wait }, ...attempt });
    },
    longestHoldMs: () => (options.onProgress ? PROGRESS_HOLD_MS : QUIET_HOLD_MS),
    conclude: (rollout) => (isFinished(rollout) ? { outcome: 'finished' as const, rollout } : null),
  });
  if (result.outcome === 'timeout')
    return { outcome: 'timeout', rollout: result.answer, error: result.error };
  return { ...result, outcome: result.rollout.withdrawn ? 'withdrawn' : 'completed' };
}

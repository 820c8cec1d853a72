import type { TidemarkClient } from '@tidemark/client';
import { isFinished, type Rollout } from '@tidemark/contracts';
import { pause } from '@tidemark/timing';
import type { RolloutRef } from '../paths.ts';

const REFRESH_MS = 500;
const FINISHED_REFRESH_MS = 3000;
const PROPAGATION_LIMIT_MS = 3000;
const ANSWER_LIMIT_MS = 6000;

export interface WatchedRollout {
  rollout: Rollout;
  /** False when its waves, countdown and awaited nodes may be out of date. */
  isEvidenceCurrent: boolean;
}

export async function* watchRollout(
  client: TidemarkClient,
  ref: RolloutRef,
  signal: AbortSignal,
): AsyncGenerator<WatchedRollout> {
  // Retries would leave a stale answer on screen while the server is unreachable.
  const attempt = { signal, retries: 0, timeoutMs: ANSWER_LIMIT_MS };
  let { zone } = ref;
  let isOver = false;

  /** Config answers with the evidence that propagation last gave it, however long ago that was. */
  function isPropagationUp(): Promise<boolean> {
    const request = { params: { org: ref.org, zone }, query: { limit: 0 }, ...attempt };
    return client.call('getPropagation', { ...request, timeoutMs: PROPAGATION_LIMIT_MS }).then(
      () => true,
      () => false,
    );
  }

  while (!signal.aborted) {
    const isJudged: boolean = isOver || (await isPropagationUp());
    const rollout = await client.call('getRollout', { params: { ...ref, zone }, ...attempt });
    // A deleted zone answers only to its id.
    zone = rollout.zone_id;
    isOver = isFinished(rollout);
    yield { rollout, isEvidenceCurrent: isOver || isJudged };
    await pause(isOver ? FINISHED_REFRESH_MS : REFRESH_MS, signal);
  }
}

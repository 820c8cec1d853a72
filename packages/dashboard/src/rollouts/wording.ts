import {
  describeEmptyWave,
  describePlace,
  describeStanding,
  NOT_REACHED,
  describeCheck as wordCheck,
  describePlan as wordPlan,
} from '@tidemark/client';
import { type Check, type Rollout, type RolloutWave, readWaveSize } from '@tidemark/contracts';
import { count, formatDuration, formatNumber } from '../ui/format.ts';

function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function rolloutHeadline(rollout: Rollout): string {
  const place = describePlace(rollout);
  if (rollout.state === 'paused') return `Paused ${place}`;
  if (rollout.state !== 'running') return capitalise(describeStanding(rollout));
  return rollout.wave === 0 ? 'Picking the first wave' : `Running, ${place}`;
}

/** For when the server gives no `why`. */
export function usualReason({ state }: Rollout): string {
  return state === 'completed'
    ? 'It went through its waves, and no gate failed.'
    : 'The change is not a version yet. Only the nodes of the waves reached are sent it.';
}

export function describePlan(rollout: Rollout): string {
  return capitalise(wordPlan(rollout, formatDuration));
}

export function describeCheck(check: Check): string {
  return wordCheck(check);
}

/** A size includes the waves before it. */
export function describeSize({ size }: RolloutWave): string {
  const { amount, isShare } = readWaveSize(size);
  return `${isShare ? size : count(amount, 'node')} in all`;
}

export function describeWave(rollout: Rollout, wave: RolloutWave, number: number): string {
  const { node_count, confirmed, confirmed_in_ms } = wave;
  if (node_count > 0) {
    const took = confirmed_in_ms === null ? '' : ` in ${formatDuration(confirmed_in_ms)}`;
    return `${formatNumber(confirmed)} of ${count(node_count, 'node')} confirmed${took}`;
  }
  const why = describeEmptyWave(rollout, number);
  if (why !== NOT_REACHED) return capitalise(why);
  return rollout.ended_at === null ? 'Not reached yet' : 'Never reached';
}

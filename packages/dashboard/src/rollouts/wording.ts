import { type Check, type Rollout, type RolloutWave, readWaveSize } from '@tidemark/contracts';
import { count, formatDuration, formatNumber } from '../ui/format.ts';

export function rolloutHeadline({ state, wave, waves, version, withdrawn }: Rollout): string {
  const place = wave === 0 ? 'before its first wave' : `in wave ${wave} of ${waves.length}`;
  switch (state) {
    case 'running':
      return wave === 0 ? 'Picking the first wave' : `Running, ${place}`;
    case 'paused':
      return `Paused ${place}`;
    case 'completed':
      return `Completed as version ${version}`;
    case 'aborted':
      return withdrawn ? 'Aborted and withdrawn' : 'Aborted, but not withdrawn yet';
  }
}

/** For when the server gives no `why`. */
export function usualReason({ state }: Rollout): string {
  return state === 'completed'
    ? 'It went through its waves, and no gate failed.'
    : 'The change is not a version yet. Only the nodes of the waves reached are sent it.';
}

export function describePlan({ waves, bake_seconds, manual }: Rollout): string {
  const sizes = waves.map(({ size }) => size).join(', ');
  const approval = manual ? ' and then paused for approval' : '';
  return `Waves of ${sizes}, each watched for ${formatDuration(bake_seconds * 1000)}${approval}`;
}

export function describeCheck({ host, path, status, compare }: Check): string {
  const expected = compare ? 'do no worse than before' : `give ${status ?? 'a status below 400'}`;
  return `GET ${host}${path} must ${expected}`;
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
  // A completed rollout has a `why` only if it was promoted.
  const wentThrough = rollout.state === 'completed' && rollout.why === null;
  if (number < rollout.wave || wentThrough) return 'Not needed: earlier waves had enough nodes';
  return rollout.ended_at === null ? 'Not reached yet' : 'Never reached';
}

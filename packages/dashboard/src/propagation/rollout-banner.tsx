import type { Propagation } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { rolloutPath, type ZoneRef } from '../paths.ts';
import { STATE_STYLES } from '../rollouts/styles.ts';
import { Banner } from '../ui/banner.tsx';

interface RolloutBannerProps extends ZoneRef {
  rollout: NonNullable<Propagation['rollout']>;
}

export function RolloutBanner({ rollout, ...zone }: RolloutBannerProps): ReactNode {
  const { id, state } = rollout;
  const isAborted = state === 'aborted';
  const title = isAborted ? 'An aborted rollout is not withdrawn yet' : `A rollout is ${state}`;
  return (
    <Banner role="note" accent={STATE_STYLES[state]} title={title}>
      {isAborted
        ? 'Some nodes may still serve its change, whatever the verdict below says.'
        : 'Its change is not a version yet, so the verdict below does not cover it.'}{' '}
      <Link href={rolloutPath(zone, id)}>See the rollout</Link>
    </Banner>
  );
}

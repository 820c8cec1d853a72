import { Progress } from '@mantine/core';
import type { Rollout } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { changePath, type ZoneRef } from '../paths.ts';
import { formatDuration } from '../ui/format.ts';
import { Headline } from '../ui/headline.tsx';
import { Card } from '../ui/panel.tsx';
import { UserText } from '../ui/user-text.tsx';
import { NodeNames } from './node-names.tsx';
import { STATE_STYLES } from './styles.ts';
import type { WatchedRollout } from './watch-rollout.ts';
import { rolloutHeadline, usualReason } from './wording.ts';

export function Summary(props: ZoneRef & WatchedRollout): ReactNode {
  const { rollout, isEvidenceCurrent, ...zone } = props;
  return (
    <Card aria-label="State">
      <Headline accent={STATE_STYLES[rollout.state]} title={rolloutHeadline(rollout)}>
        <UserText text={rollout.why ?? usualReason(rollout)} />
      </Headline>
      {isEvidenceCurrent && <Outlook {...zone} rollout={rollout} />}
    </Card>
  );
}

/** What it is waiting for, or what has come of it. */
function Outlook({ rollout, ...zone }: ZoneRef & { rollout: Rollout }): ReactNode {
  switch (rollout.state) {
    case 'running':
      return <Bake rollout={rollout} />;
    case 'paused':
      return (
        <p>
          Its nodes keep the change, and a failing gate still aborts it. Resuming goes straight on
          to the next wave or, if no other is needed, makes it a version.
        </p>
      );
    case 'completed':
      return (
        rollout.change_id && (
          <p>
            That does not say that every node has it.{' '}
            <Link href={changePath(zone, rollout.change_id)}>
              Is version {rollout.version} everywhere?
            </Link>
          </p>
        )
      );
    case 'aborted':
      return <Withdrawal rollout={rollout} />;
  }
}

/** The server counts down. A timer in the browser would go on while the bake stands still. */
function Bake({ rollout }: { rollout: Rollout }): ReactNode {
  const { bake_left_seconds: leftSeconds, bake_seconds: totalSeconds, wave } = rollout;
  if (!leftSeconds) return null;
  return (
    <>
      <Progress
        aria-label="Bake"
        size={10}
        color="var(--busy)"
        value={Math.max(0, 1 - leftSeconds / totalSeconds) * 100}
      />
      <p role="timer">
        Wave {wave} is baking: {formatDuration(leftSeconds * 1000)} left of{' '}
        {formatDuration(totalSeconds * 1000)}.
      </p>
    </>
  );
}

function Withdrawal({ rollout }: { rollout: Rollout }): ReactNode {
  if (rollout.withdrawn) {
    return (
      <p>
        No node of the fleet serves the trial. Withdrawing it took{' '}
        {formatDuration(rollout.withdrawn_in_ms)}.
      </p>
    );
  }
  return (
    <>
      <p>Each node that may still serve the change must confirm being without it, or be revoked.</p>
      <NodeNames names={rollout.withdrawing_from} />
    </>
  );
}

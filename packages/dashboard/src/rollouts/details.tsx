import type { Rollout } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { Diff } from '../history/diff.tsx';
import { Facts } from '../ui/facts.tsx';
import { formatVersion } from '../ui/format.ts';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import { describeCheck, describePlan } from './wording.ts';

export function RolloutDiff({ rollout }: { rollout: Rollout }): ReactNode {
  return <Diff diff={rollout.diff} whenCut="The rollout has them all." />;
}

export function Details({ rollout }: { rollout: Rollout }): ReactNode {
  const { author, reason, created_at, ended_at, base_version, checks } = rollout;
  const facts: Record<string, ReactNode> = {
    Reason: <UserText text={reason ?? 'none given'} />,
    Author: <UserText text={author} />,
    Plan: describePlan(rollout),
    Checks: <UserText text={checks.map(describeCheck).join('\n')} />,
    Started: (
      <>
        <Time at={created_at} />, from {formatVersion(base_version)}
      </>
    ),
    ...(ended_at !== null && { Ended: <Time at={ended_at} /> }),
    'Rollout id': <code>{rollout.id}</code>,
  };
  return <Facts facts={facts} />;
}

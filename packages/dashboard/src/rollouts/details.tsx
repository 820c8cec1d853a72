import type { Rollout } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { Diff } from '../history/diff.tsx';
import { pageAfter } from '../history/diff-lines.ts';
import { useSession } from '../session/session.ts';
import { Facts } from '../ui/facts.tsx';
import { formatVersion } from '../ui/format.ts';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import { describeCheck, describePlan } from './wording.ts';

export function RolloutDiff({ org, rollout }: { org: string; rollout: Rollout }): ReactNode {
  const { client } = useSession();
  const params = { org, zone: rollout.zone_id, rollout: rollout.id };
  return (
    <Diff
      diff={rollout.diff}
      loadMore={async (shown) =>
        (await client.call('listRolloutDiff', { params, query: pageAfter(shown) })).items
      }
    />
  );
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

import { Stack } from '@mantine/core';
import type { Rollout } from '@tidemark/contracts';
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Pill } from '../nodes/status.tsx';
import { rolloutPath, type ZoneRef } from '../paths.ts';
import { PageHeading } from '../shell/layout.tsx';
import { Paged, usePages } from '../ui/paging.tsx';
import { Panel } from '../ui/panel.tsx';
import { FinePrint, Spread } from '../ui/section.tsx';
import { Notice } from '../ui/states.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import { RolloutDiff } from './details.tsx';
import { STATE_STYLES } from './styles.ts';
import { rolloutHeadline } from './wording.ts';

const ROLLOUTS_PER_PAGE = 20;

export function RolloutsPage({ org, zone }: ZoneRef): ReactNode {
  const query = { limit: ROLLOUTS_PER_PAGE };
  const pages = usePages('listRollouts', { params: { org, zone }, query });

  return (
    <>
      <PageHeading
        title="Rollouts"
        description="Staged changes, newest first. Only a completed one becomes a version."
      />
      <Paged pages={pages} empty={<NoRollouts />}>
        {(items) => (
          <Panel>
            {items.map((rollout) => (
              <Entry key={rollout.id} org={org} zone={zone} rollout={rollout} />
            ))}
          </Panel>
        )}
      </Paged>
    </>
  );
}

function Entry({ rollout, ...zone }: ZoneRef & { rollout: Rollout }): ReactNode {
  return (
    <Stack component="article" gap="xs" p="md">
      <Spread align="baseline" gap="4px 12px">
        <div>
          <h2>
            <Link href={rolloutPath(zone, rollout.id)}>
              <UserText text={rollout.reason ?? 'No reason given'} />
            </Link>
          </h2>
          <FinePrint span>
            <UserText text={rollout.author} /> · <Time at={rollout.created_at} />
          </FinePrint>
        </div>
        <Pill {...STATE_STYLES[rollout.state]} label={rolloutHeadline(rollout)} />
      </Spread>
      {rollout.why && (
        <p>
          <UserText text={rollout.why} />
        </p>
      )}
      <RolloutDiff org={zone.org} rollout={rollout} />
    </Stack>
  );
}

function NoRollouts(): ReactNode {
  return (
    <Notice icon={Layers} title="This zone has no rollouts">
      A change of records or settings can be tried on a few nodes first.
    </Notice>
  );
}

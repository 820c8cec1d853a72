import type { Rollout } from '@tidemark/contracts';
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Pill } from '../nodes/status.tsx';
import { rolloutPath, type ZoneRef } from '../paths.ts';
import { PageHeading } from '../shell/layout.tsx';
import { Paged, usePages } from '../ui/paging.tsx';
import { Panel } from '../ui/panel.tsx';
import { Notice } from '../ui/states.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import { RolloutDiff } from './details.tsx';
import classes from './rollouts.module.css';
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
    <article className={classes.entry}>
      <header>
        <div>
          <h2>
            <Link href={rolloutPath(zone, rollout.id)}>
              <UserText text={rollout.reason ?? 'No reason given'} />
            </Link>
          </h2>
          <span className={classes.aside}>
            <UserText text={rollout.author} /> · <Time at={rollout.created_at} />
          </span>
        </div>
        <Pill {...STATE_STYLES[rollout.state]} label={rolloutHeadline(rollout)} />
      </header>
      {rollout.why && (
        <p>
          <UserText text={rollout.why} />
        </p>
      )}
      <RolloutDiff org={zone.org} rollout={rollout} />
    </article>
  );
}

function NoRollouts(): ReactNode {
  return (
    <Notice icon={Layers} title="This zone has no rollouts">
      <p>A change of records or settings can be tried on a few nodes first.</p>
    </Notice>
  );
}

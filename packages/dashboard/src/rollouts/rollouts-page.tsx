import type { Rollout } from '@tidemark/contracts';
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Pill } from '../nodes/status.tsx';
import { rolloutPath, type ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { Pager, usePages } from '../ui/paging.tsx';
import { Panel } from '../ui/panel.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import { RolloutDiff } from './details.tsx';
import classes from './rollouts.module.css';
import { STATE_STYLES } from './styles.ts';
import { rolloutHeadline } from './wording.ts';

const ROLLOUTS_PER_PAGE = 20;
const REFRESH_MS = 5000;

export function RolloutsPage({ org, zone }: ZoneRef): ReactNode {
  const { client } = useSession();
  const pages = usePages(
    ['rollouts', org, zone],
    (cursor, signal) => {
      const query = { cursor, limit: ROLLOUTS_PER_PAGE };
      return client.call('listRollouts', { params: { org, zone }, query, signal });
    },
    REFRESH_MS,
  );

  return (
    <>
      <PageHeading
        title="Rollouts"
        subject={zone}
        description="Staged changes, newest first. Only a completed one becomes a version."
      />
      <Loaded query={pages.query}>
        {({ items }) =>
          items.length === 0 ? (
            <NoRollouts />
          ) : (
            <Panel>
              {items.map((rollout) => (
                <Entry key={rollout.id} org={org} zone={zone} rollout={rollout} />
              ))}
            </Panel>
          )
        }
      </Loaded>
      <Pager pages={pages} />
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
      <RolloutDiff rollout={rollout} />
    </article>
  );
}

function NoRollouts(): ReactNode {
  return (
    <Notice icon={Layers} title="This zone has no rollouts">
      <p>
        Add <code>--rollout</code> to a change, to try it on a few nodes first.
      </p>
    </Notice>
  );
}

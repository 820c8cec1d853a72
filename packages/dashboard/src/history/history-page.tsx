import { Button } from '@mantine/core';
import type { ZoneVersion } from '@tidemark/contracts';
import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { changePath, rolloutPath, type ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { formatVersion } from '../ui/format.ts';
import { Pager, usePages } from '../ui/paging.tsx';
import { Panel } from '../ui/panel.tsx';
import { Loaded } from '../ui/states.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import { Diff } from './diff.tsx';
import classes from './history.module.css';
import { RollbackDialog } from './rollback-dialog.tsx';

const VERSIONS_PER_PAGE = 20;
const REFRESH_MS = 5000;

export function HistoryPage({ org, zone }: ZoneRef): ReactNode {
  const { client, identity } = useSession();
  const [target, setTarget] = useState<number | null>(null);
  const pages = usePages(
    ['versions', org, zone],
    (cursor, signal) => {
      const query = { cursor, limit: VERSIONS_PER_PAGE };
      return client.call('listVersions', { params: { org, zone }, query, signal });
    },
    REFRESH_MS,
  );
  // While a page loads, the previous one is still displayed.
  const isFirstPage = pages.trail.length === 0 && !pages.query.isPlaceholderData;
  const newest = isFirstPage ? pages.query.data?.items[0] : undefined;
  const mayWrite = identity.role !== 'read';
  const hint = mayWrite ? 'A rollback makes a new one.' : 'Rolling back needs a write token.';

  return (
    <>
      <PageHeading title="History" subject={zone} description={`Versions, newest first. ${hint}`} />
      <Loaded query={pages.query}>
        {({ items }) => (
          <Panel>
            {items.map((entry) => (
              <Entry key={entry.version} org={org} zone={zone} entry={entry}>
                {entry === newest && <Tags names={[entry.deleted ? 'Deleted' : 'Current']} />}
                {entry !== newest && mayWrite && !newest?.deleted && (
                  <Button
                    variant="default"
                    size="xs"
                    leftSection={<Undo2 size={14} />}
                    aria-label={`Roll back to version ${entry.version}`}
                    onClick={() => setTarget(entry.version)}
                  >
                    Roll back
                  </Button>
                )}
              </Entry>
            ))}
          </Panel>
        )}
      </Loaded>
      <Pager pages={pages} />
      <RollbackDialog org={org} zone={zone} version={target} onClose={() => setTarget(null)} />
    </>
  );
}

interface EntryProps extends ZoneRef {
  entry: ZoneVersion;
  children: ReactNode;
}

function Entry({ org, zone, entry, children }: EntryProps): ReactNode {
  const command = `tidemark ctl zones history ${zone} ${entry.version} --org ${org}`;
  return (
    <article className={classes.entry} aria-label={`Version ${entry.version}`}>
      <span className={classes.version}>{formatVersion(entry.version)}</span>
      <div>
        <h2>{entry.reason ? <UserText text={entry.reason} /> : <i>No reason given</i>}</h2>
        <p className={classes.byline}>
          <UserText text={entry.author} /> · <Time at={entry.created_at} />
          {entry.rolled_back_to && ` · Rollback to version ${entry.rolled_back_to}`}
          {entry.skipped_rollout && (
            <>
              {' · '}
              <b data-tone="late">Skipped the required rollout with --now</b>
            </>
          )}
          {entry.rollout_id && (
            <>
              {' · '}
              <Link href={rolloutPath({ org, zone }, entry.rollout_id)}>Made by a rollout</Link>
            </>
          )}
          {entry.change_id && (
            <>
              {' · '}
              <Link href={changePath({ org, zone }, entry.change_id)}>Is it everywhere?</Link>
            </>
          )}
        </p>
      </div>
      <div>{children}</div>
      <Diff
        diff={entry.diff}
        whenCut={
          <>
            To see them all, run{' '}
            <code>
              <UserText text={command} />
            </code>
          </>
        }
      />
    </article>
  );
}

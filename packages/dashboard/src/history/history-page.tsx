import type { ZoneVersion } from '@tidemark/contracts';
import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { ChangeDialog } from '../changes/change-dialog.tsx';
import { changePath, rolloutPath, type ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { SmallButton } from '../ui/controls.tsx';
import { formatVersion } from '../ui/format.ts';
import { Paged, usePages } from '../ui/paging.tsx';
import { Panel } from '../ui/panel.tsx';
import { FinePrint } from '../ui/section.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import shared from '../ui/ui.module.css';
import { useUrlState } from '../ui/use-url-state.ts';
import { UserText } from '../ui/user-text.tsx';
import { Diff } from './diff.tsx';
import { pageAfter } from './diff-lines.ts';
import classes from './history.module.css';

const VERSIONS_PER_PAGE = 20;

export function HistoryPage({
  org,
  zone,
  isDeleted,
  isBundle,
}: ZoneRef & { isDeleted: boolean; isBundle: boolean }): ReactNode {
  const { mayConfigure } = useSession();
  const [target, setTarget] = useState<number | null>(null);
  const [cursor] = useUrlState('cursor');
  const query = { limit: VERSIONS_PER_PAGE };
  const pages = usePages('listVersions', { params: { org, zone }, query });
  const hint = mayConfigure
    ? 'A rollback makes a new one.'
    : 'Rolling back needs a write token for the whole zone.';

  function actionOf({ version, deleted }: ZoneVersion, place: number): ReactNode {
    if (cursor === '' && place === 0) return <Tags names={[deleted ? 'Deleted' : 'Current']} />;
    if (!mayConfigure || isDeleted) return null;
    return (
      <SmallButton
        leftSection={<Undo2 size={14} />}
        aria-label={`Roll back to version ${version}`}
        onClick={() => setTarget(version)}
      >
        Roll back
      </SmallButton>
    );
  }

  return (
    <>
      <PageHeading
        title="History"
        description={`Versions, newest first. ${isDeleted ? '' : hint}`}
      />
      <Paged pages={pages}>
        {(items) => (
          <Panel>
            {items.map((entry, place) => (
              <Entry key={entry.change_id} org={org} zone={zone} entry={entry}>
                {actionOf(entry, place)}
              </Entry>
            ))}
          </Panel>
        )}
      </Paged>
      {target !== null && (
        <ChangeDialog
          org={org}
          zone={zone}
          title={`Roll back to version ${target}`}
          verb="Roll back"
          plan={() => ({ action: 'rollback', version: target })}
          onClose={() => setTarget(null)}
          footnote={
            isBundle
              ? undefined
              : 'A rollback never brings back an earlier certificate or ACME challenge.'
          }
        />
      )}
    </>
  );
}

interface EntryProps extends ZoneRef {
  entry: ZoneVersion;
  children: ReactNode;
}

function Entry({ org, zone, entry, children }: EntryProps): ReactNode {
  const { client } = useSession();
  const params = { org, zone, version: entry.version };
  return (
    <article className={classes.entry} aria-label={`Version ${entry.version}`}>
      <span className={`${shared.chip} ${classes.version}`}>{formatVersion(entry.version)}</span>
      <div>
        <h2>{entry.reason ? <UserText text={entry.reason} /> : <i>No reason given</i>}</h2>
        <FinePrint>
          {entry.deleted && 'Deleted by '}
          <UserText text={entry.author} /> · <Time at={entry.created_at} />
          {entry.rolled_back_to && ` · Rollback to version ${entry.rolled_back_to}`}
          {entry.skipped_rollout && (
            <>
              {' · '}
              <b className={classes.skipped}>Skipped the required rollout with --now</b>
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
        </FinePrint>
      </div>
      <div>{children}</div>
      <Diff
        diff={entry.diff}
        loadMore={async (shown) =>
          (await client.call('listVersionDiff', { params, query: pageAfter(shown) })).items
        }
      />
    </article>
  );
}

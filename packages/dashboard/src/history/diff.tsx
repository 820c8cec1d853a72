import { Button, VisuallyHidden } from '@mantine/core';
import { omittedRecordSets } from '@tidemark/client';
import type { RecordDiff, ZoneDiff } from '@tidemark/contracts';
import { count } from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { useSend } from '../changes/use-send.ts';
import { formatNumber } from '../ui/format.ts';
import { Aside } from '../ui/section.tsx';
import { UserLine, UserText } from '../ui/user-text.tsx';
import { diffLines, spellSubject } from './diff-lines.ts';
import { FileDiffs } from './file-diffs.tsx';
import classes from './history.module.css';

const FIRST_LINES = 12;
const MORE_LINES = 1000;

const MoreButton = Button.withProps({ variant: 'subtle', size: 'xs', m: 4 });

interface DiffProps {
  diff: ZoneDiff;
  /** Reads some of the record sets that the diff leaves out. */
  loadMore?: (shown: RecordDiff[]) => Promise<RecordDiff[]>;
  /** How many lines are shown before the reader asks for more. */
  firstLines?: number;
}

export function Diff({ firstLines = FIRST_LINES, ...props }: DiffProps): ReactNode {
  const { files } = props.diff;
  return (
    <>
      <ZoneDiffs {...props} firstLines={firstLines} />
      {files && <FileDiffs files={files} firstLines={2 * firstLines} />}
    </>
  );
}

function ZoneDiffs({ diff, loadMore, firstLines }: DiffProps & { firstLines: number }): ReactNode {
  const [shown, setShown] = useState(firstLines);
  const [records, setRecords] = useState(diff.records);
  const loading = useSend(async (before: RecordDiff[]) => {
    setRecords([...before, ...((await loadMore?.(before)) ?? [])]);
    setShown(shown + MORE_LINES);
  });
  const lines = diffLines({ ...diff, records });
  const hidden = lines.length - shown;
  const omitted = omittedRecordSets(diff, records);
  const { added, changed, removed } = diff.record_sets;
  if (lines.length === 0 && omitted === 0) return null;

  return (
    <div className={classes.diff}>
      {(lines.length > FIRST_LINES || omitted > 0) && (
        <Aside px="xs" py={6}>
          Record sets in all: {formatNumber(added)} added, {formatNumber(changed)} changed,{' '}
          {formatNumber(removed)} removed.
        </Aside>
      )}
      <ul aria-label="Differences">
        {lines.slice(0, shown).map(({ change, subject, value }) => (
          <li key={`${change} ${subject} ${value}`} data-tone={change === 'added' ? 'good' : 'bad'}>
            <b aria-hidden>{change === 'added' ? '+' : '−'}</b>
            <VisuallyHidden>{change} </VisuallyHidden>
            <code>
              <Aside span>{spellSubject(subject)}</Aside> <UserLine text={value} />
            </code>
          </li>
        ))}
      </ul>
      {hidden > 0 && (
        <MoreButton onClick={() => setShown(shown + MORE_LINES)}>
          Show {count(Math.min(hidden, MORE_LINES), 'more line')}
        </MoreButton>
      )}
      {hidden <= 0 && omitted > 0 && !loadMore && (
        <Aside px="xs" py={6}>
          The other {count(omitted, 'record set')} cannot be shown here.
        </Aside>
      )}
      {hidden <= 0 && omitted > 0 && loadMore && (
        <MoreButton loading={loading.isSending} onClick={() => loading.send(records)}>
          Show more of the other {count(omitted, 'record set')}
        </MoreButton>
      )}
      {loading.error && (
        <Aside role="alert" px="xs" py={6}>
          <UserText text={loading.error.message} />
        </Aside>
      )}
    </div>
  );
}

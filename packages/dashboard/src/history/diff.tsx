import { Button, VisuallyHidden } from '@mantine/core';
import { omittedRecordSets } from '@tidemark/client';
import type { ZoneDiff } from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { count, formatNumber } from '../ui/format.ts';
import { UserText } from '../ui/user-text.tsx';
import { diffLines } from './diff-lines.ts';
import classes from './history.module.css';

const FIRST_LINES = 12;
const MORE_LINES = 1000;

interface DiffProps {
  diff: ZoneDiff;
  /** Says how to see the record sets that the diff leaves out. */
  whenCut: ReactNode;
  /** How many lines are shown before the reader asks for more. */
  firstLines?: number;
}

export function Diff({ diff, whenCut, firstLines = FIRST_LINES }: DiffProps): ReactNode {
  const [shown, setShown] = useState(firstLines);
  const lines = diffLines(diff);
  const hidden = lines.length - shown;
  const omitted = omittedRecordSets(diff);
  const { added, changed, removed } = diff.record_sets;
  if (lines.length === 0 && omitted === 0) return null;

  return (
    <div className={classes.diff}>
      <ul aria-label="Differences">
        {lines.slice(0, shown).map(({ change, subject, value }) => (
          <li key={`${change} ${subject} ${value}`} data-tone={change === 'added' ? 'good' : 'bad'}>
            <b aria-hidden>{change === 'added' ? '+' : '−'}</b>
            <VisuallyHidden>{change} </VisuallyHidden>
            <code>
              <span>{subject}</span> <UserText text={value} />
            </code>
          </li>
        ))}
      </ul>
      {hidden > 0 && (
        <Button variant="subtle" size="xs" m={4} onClick={() => setShown(shown + MORE_LINES)}>
          Show {count(Math.min(hidden, MORE_LINES), 'more line')}
        </Button>
      )}
      {omitted > 0 && (
        <p>
          This leaves out {count(omitted, 'record set')}. In all: {formatNumber(added)} added,{' '}
          {formatNumber(changed)} changed, {formatNumber(removed)} removed. {whenCut}
        </p>
      )}
    </div>
  );
}

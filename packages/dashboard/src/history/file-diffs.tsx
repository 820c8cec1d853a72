import { Button } from '@mantine/core';
import { type PatchLine, patchLines } from '@tidemark/client';
import { count, type FileDiff } from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { LiteralText } from '../ui/user-text.tsx';
import classes from './history.module.css';

const MORE_LINES = 1000;
const TONES: Partial<Record<PatchLine['kind'], string>> = { added: 'good', removed: 'bad' };

export function FileDiffs({
  files,
  firstLines,
}: {
  files: FileDiff[];
  firstLines: number;
}): ReactNode {
  const [shown, setShown] = useState(firstLines);
  const lines = files.flatMap(patchLines).map((line, place) => ({ ...line, place }));
  const hidden = lines.length - shown;
  if (lines.length === 0) return null;
  return (
    <div className={`${classes.diff} ${classes.patch}`}>
      <ul aria-label="Differences of files">
        {lines.slice(0, shown).map(({ kind, text, place }) => (
          <li key={place} data-kind={kind} data-tone={TONES[kind]}>
            <code>
              <LiteralText text={text} />
            </code>
          </li>
        ))}
      </ul>
      {hidden > 0 && (
        <Button variant="subtle" size="xs" m={4} onClick={() => setShown(shown + MORE_LINES)}>
          Show {count(Math.min(hidden, MORE_LINES), 'more line')}
        </Button>
      )}
    </div>
  );
}

import type { ReactNode } from 'react';
import { formatTime, NONE } from './format.ts';

export function Time({ at, withYear }: { at: string | null; withYear?: boolean }): ReactNode {
  if (at === null) return NONE;
  return (
    <time dateTime={at} title={at}>
      {formatTime(at, withYear)}
    </time>
  );
}

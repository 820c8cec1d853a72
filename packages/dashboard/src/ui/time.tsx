import type { ReactNode } from 'react';
import { formatTime } from './format.ts';

export function Time({ at, withYear }: { at: string; withYear?: boolean }): ReactNode {
  return (
    <time dateTime={at} title={at}>
      {formatTime(at, withYear)}
    </time>
  );
}

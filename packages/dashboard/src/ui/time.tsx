import type { ReactNode } from 'react';
import { formatTime } from './format.ts';

export function Time({ at }: { at: string }): ReactNode {
  return (
    <time dateTime={at} title={at}>
      {formatTime(at)}
    </time>
  );
}

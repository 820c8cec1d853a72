import { TextInput, type TextInputProps } from '@mantine/core';
import { parseDurationMs } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { formatTime } from './format.ts';

/** The API reads a bare number as seconds, which nobody means here. */
export function readDurationMs(text: string): number | null {
  return /[a-z]\s*$/i.test(text) ? parseDurationMs(text) : null;
}

interface DurationInputProps extends TextInputProps {
  value: string;
  /** Also says when it would end. */
  showsEnd?: boolean;
}

export function DurationInput({ showsEnd, description, ...input }: DurationInputProps): ReactNode {
  const durationMs = readDurationMs(input.value);
  const end = showsEnd && durationMs && formatTime(new Date(Date.now() + durationMs).toISOString());
  return (
    <TextInput
      {...input}
      description={end ? `${description}. It ends at about ${end}` : description}
      error={
        input.value.trim() !== '' && durationMs === null && 'Give a unit, as in 30s, 30m, 2h or 7d.'
      }
    />
  );
}

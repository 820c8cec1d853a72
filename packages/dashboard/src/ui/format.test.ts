import { expect, test } from 'vitest';
import { formatDuration } from './format.ts';

test.each([
  [null, '–'],
  [0, '0 ms'],
  [999, '999 ms'],
  [1000, '1 s'],
  [9999, '9.9 s'],
  [59_999, '59 s'],
  [60_000, '1 min'],
  [3_599_999, '59 min 59 s'],
  [5_400_000, '1 h 30 min'],
  [90_000_000, '1 d 1 h'],
])('a duration of %s ms reads %s', (durationMs, text) => {
  expect(formatDuration(durationMs)).toBe(text);
});

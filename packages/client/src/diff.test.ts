import { expect, test } from 'vitest';
import { recordDiffLines } from './diff.ts';

function linesOf(before, after) {
  const lines = recordDiffLines({ name: 'www', type: 'TXT', before, after });
  return lines.map((line) => Object.values(line).join(' '));
}

test('values that stay are left out', () => {
  expect(linesOf({ ttl: 60, content: ['a', 'b'] }, { ttl: 60, content: ['b', 'c'] })).toEqual([
    'removed www 60 TXT a',
    'added www 60 TXT c',
  ]);
});

test('a change of TTL alone is shown', () => {
  expect(linesOf({ ttl: 60, content: ['a'] }, { ttl: 0, content: ['a'] })).toEqual([
    'removed www 60 TXT a',
    'added www 0 TXT a',
  ]);
});

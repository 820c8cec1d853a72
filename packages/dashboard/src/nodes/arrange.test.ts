import { expect, test } from 'vitest';
import { sortNodes } from './arrange.ts';

const itself = (value) => value;

test('unknown values sort last in both directions', () => {
  expect(sortNodes([null, 10, 0, 9], itself, false)).toEqual([0, 9, 10, null]);
  expect(sortNodes([null, 10, 0, 9], itself, true)).toEqual([10, 9, 0, null]);
});

test('numbers in names sort by value', () => {
  expect(sortNodes(['mad-10', 'mad-9', 'ams-1'], itself, false)).toEqual([
    'ams-1',
    'mad-9',
    'mad-10',
  ]);
});

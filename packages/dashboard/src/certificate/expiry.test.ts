import { expect, test } from 'vitest';
import { expiryOf } from './expiry.ts';

const day = (number: number): string => new Date(number * 86_400_000).toISOString();

test.each([
  [90, 14, 'valid', '14 days left'],
  [90, 13.9, 'near', '13 days left'],
  [6, 2, 'valid', '2 days left'],
  [6, 1, 'near', '1 day left'],
  [90, 0.5, 'near', 'Under a day left'],
  [90, -0.01, 'expired', 'Expired'],
])('a life of %d days with %d left is %s', (life, left, state, label) => {
  const certificate = { not_before: day(left - life), not_after: day(left) };
  expect(expiryOf(certificate, 0, true)).toEqual({ state, label });
});

test('nothing renews an upload, so a short life is no excuse', () => {
  const day = (count: number) => new Date(count * 86_400_000).toISOString();
  expect(expiryOf({ not_before: day(-1), not_after: day(5) }, 0, false).state).toBe('near');
});

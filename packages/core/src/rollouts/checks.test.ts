import { expect, test } from 'vitest';
import { describeCheck, judgeCheck, NO_ANSWER } from './checks.ts';

const given = { host: 'a.example', path: '/', status: null, compare: false };
const byDefault = { ...given, compare: true };

test.each([
  [null, 200, 'passed'],
  [null, 399, 'passed'],
  [null, 400, 'failed'],
  [null, NO_ANSWER, 'failed'],
  [403, 403, 'passed'],
  [503, 503, 'passed'],
  [302, 200, 'failed'],
])(
  'a check that expects %s and gets %s has %s, whatever came before',
  (expected, status, outcome) => {
    for (const before of [undefined, 200, status]) {
      expect(judgeCheck({ ...given, status: expected }, { status, before })).toBe(outcome);
    }
  },
);

test.each([
  [200, 301, 'unproven'],
  [301, 302, 'passed'],
  [404, 421, 'failed'],
  [200, 403, 'failed'],
  [200, NO_ANSWER, 'failed'],
  [404, 403, 'passed'],
  [404, 500, 'failed'],
  [502, 200, 'passed'],
  [502, 502, 'unproven'],
  [NO_ANSWER, 502, 'unproven'],
  [null, 200, 'passed'],
  [null, 404, 'unproven'],
  [null, 502, 'failed'],
])('the default check, from %s to %s, is %s', (before, status, outcome) => {
  expect(judgeCheck(byDefault, { status, before })).toBe(outcome);
});

test('a result is described with what is known of it', () => {
  expect(describeCheck(byDefault, { status: 502, before: 200 }, 'a.example')).toBe(
    'GET / gave 502; it gave 200 before',
  );
  const login = { ...given, host: 'www.a.example', path: '/login', status: 302 };
  expect(describeCheck(login, { status: NO_ANSWER, error: 'timed out' }, 'a.example')).toBe(
    'GET www.a.example/login gave no answer (timed out); 302 was expected',
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDurationMs } from './duration.ts';

test.each([
  ['90', 90_000],
  ['90s', 90_000],
  ['2m', 120_000],
  ['1h30m', 5_400_000],
  ['0.25', 250],
  ['250ms', 250],
  [' 7D ', 604_800_000],
  ['0', 0],
])('%j is %d ms', (text, ms) => {
  expect(parseDurationMs(text)).toBe(ms);
});

test.each(['', 's', '-5', '5x', '1m30', '1e3', '1.s', '5 s', 'NaN', '99999999d', '9'.repeat(400)])(
  '%j is refused',
  (text) => {
    expect(parseDurationMs(text)).toBeNull();
  },
);

test('any text is refused or read as whole milliseconds that round-trip', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.stringMatching(/^[0-9.smhd]{1,12}$/));
  const property = fc.property(text, (input) => {
    const ms = parseDurationMs(input);
    expect(ms === null || (Number.isSafeInteger(ms) && parseDurationMs(`${ms}ms`) === ms)).toBe(
      true,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

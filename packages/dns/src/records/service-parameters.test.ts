import { expect, test } from 'vitest';
import { spellParameter } from './service-parameters.ts';

const spellDohPath = (path: string) => spellParameter(7, new TextEncoder().encode(path));

test('a dohpath must have the variable dns', () => {
  expect(spellDohPath('/q{?a,dns,b}')).toBe('key7="/q{?a,dns,b}"');
  expect(() => spellDohPath('/q{?a,dnssec}')).toThrow('not a template');
});

test('a dohpath that never closes is refused in one pass', () => {
  // Quadratic matching would not end within the deadline.
  expect(() => spellDohPath(`/{${'dns,'.repeat(500_000)}`)).toThrow('not a template');
});

import { describe, expect, test } from 'vitest';
import { normaliseOwnerName, normaliseZoneName } from './names.ts';

const longest = `${'a'.repeat(63)}.`.repeat(3) + 'b'.repeat(61);

describe('zone names', () => {
  test.each([
    ['Example.COM.', 'example.com'],
    ['MÜNCHEN.example', 'xn--mnchen-3ya.example'],
    ['mu\u0308nchen.example', 'xn--mnchen-3ya.example'],
    ['XN--MNCHEN-3YA.example.', 'xn--mnchen-3ya.example'],
    ['faß.example', 'xn--fa-hia.example'],
    ['例え。テスト。', 'xn--r8jz45g.xn--zckzah'],
    ['_msdcs.example.com', '_msdcs.example.com'],
    ['2.0.192.in-addr.arpa', '2.0.192.in-addr.arpa'],
    [longest, longest],
  ])('%s is %s', (input, expected) => {
    expect(normaliseZoneName(input)).toBe(expected);
  });

  test.each([
    ['', 'empty'],
    ['.', 'only letters'],
    ['com', 'two labels'],
    ['../example.com', 'empty label'],
    ['example.com\n', '"\\n"'],
    ['a;b.example', '";"'],
    ['a；b.example', 'international'],
    ['a\\059b.example', 'only letters'],
    ['0/25.example.com', 'only letters'],
    ['*.example.com', 'only letters'],
    ['-a.example', 'hyphen'],
    ['xn--a.example', 'international'],
    ['192.0.2.1', 'ends in a number'],
    [`${'a'.repeat(64)}.example`, 'longer than 63'],
    [`${longest}b`, 'longer than 253'],
  ])('%j is refused', (input, cause) => {
    expect(() => normaliseZoneName(input)).toThrow(cause);
  });
});

describe('owner names', () => {
  test.each([
    ['@', '@'],
    ['Example.com', '@'],
    ['example.com.', '@'],
    ['WWW', 'www'],
    ['www.example.com', 'www'],
    ['www.example.com.', 'www'],
    ['notexample.com', 'notexample.com'],
    ['*.Dev', '*.dev'],
    ['_sip._tcp', '_sip._tcp'],
    ['bücher', 'xn--bcher-kva'],
    ['1.0/25', '1.0/25'],
    ['My\\ Printer._ipp', 'my\\032printer._ipp'],
    ['a\\.example.com', 'a\\046example.com'],
    ['\\087ww', 'www'],
  ])('%s is %s', (input, expected) => {
    expect(normaliseOwnerName(input, 'example.com')).toBe(expected);
  });

  test.each([
    ['www.', 'outside the zone'],
    ['notexample.com.', 'outside the zone'],
    ['www.example.com.example.com', 'repeats the zone'],
    ['a.*', 'whole first label'],
    ['a*', 'whole first label'],
    ['a b', '" "'],
    ['$x', '"$"'],
    ['a\\256', '\\000 to \\255'],
    [longest, 'longer than 253'],
  ])('%j is refused', (input, cause) => {
    expect(() => normaliseOwnerName(input, 'example.com')).toThrow(cause);
  });
});

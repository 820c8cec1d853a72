import { expect, test } from 'vitest';
import { normaliseType } from './types.ts';
import { normaliseValue, sortContent } from './values.ts';

const zone = 'example.com';

test.each([
  ['A', ' 192.0.2.1 ', '192.0.2.1'],
  ['AAAA', '2001:0DB8:0:0:1:0:0:1', '2001:db8::1:0:0:1'],
  ['AAAA', '2001:db8::1:1:1:1:1', '2001:db8:0:1:1:1:1:1'],
  ['AAAA', '1:0:0:2:0:0:0:3', '1:0:0:2::3'],
  ['AAAA', '0:0:0:1:0:0:0:0', '0:0:0:1::'],
  ['AAAA', '::FFFF:c000:201', '::ffff:192.0.2.1'],
  ['AAAA', '::192.0.2.1', '::c000:201'],
  ['CNAME', 'Host.Example.NET', 'host.example.net.'],
  ['CNAME', 'www', 'www.example.com.'],
  ['CNAME', '@', 'example.com.'],
  ['NS', 'ns.bücher.example.', 'ns.xn--bcher-kva.example.'],
  ['PTR', 'host.', 'host.'],
  ['MX', '010\t mail', '10 mail.example.com.'],
  ['MX', '0 .', '0 .'],
  ['SRV', '0 0 0 .', '0 0 0 .'],
  ['CAA', '0 ISSUE ca.example.net', '0 issue "ca.example.net"'],
  ['CAA', '128 issue "a; b=\\"é\\""', '128 issue "a; b=\\"\\195\\169\\""'],
  ['TXT', ' "a"; \\065 é\n', ' "a"; \\065 é\n'],
  ['TXT', '', ''],
])('%s %j is %j', (type, value, expected) => {
  expect(normaliseValue(type, value, zone)).toBe(expected);
  expect(normaliseValue(type, expected, zone)).toBe(expected);
});

test.each([
  ['A', '', 'address is missing'],
  ['A', '192.0.2.010', 'IPv4'],
  ['A', '192.0.2', 'IPv4'],
  ['A', '192.0.2.1.', 'IPv4'],
  ['A', '192.0.2.256', 'IPv4'],
  ['A', '192.0.2.1 192.0.2.2', 'one field too many'],
  ['A', '192.0.2.1\n@ A 192.0.2.2', 'one line'],
  ['AAAA', '192.0.2.1', 'IPv6'],
  ['AAAA', 'fe80::1%eth0', 'IPv6'],
  ['AAAA', '1:2:3:4::5:6:7:8', 'IPv6'],
  ['AAAA', '::00001', 'IPv6'],
  ['AAAA', ':1:2:3:4:5:6:7', 'IPv6'],
  ['AAAA', '1::2:', 'IPv6'],
  ['AAAA', '1:::2', 'IPv6'],
  ['CNAME', '192.0.2.1', 'not an address'],
  ['CNAME', 'https://example.net', '":"'],
  ['MX', 'mail.example.com', 'look like: 10 mail'],
  ['MX', '65536 mail', '0 to 65535'],
  ['CAA', '0 issue ca.example.net; a=b', 'semicolon'],
  ['CAA', '0 issue "open', 'closing quote'],
  ['CAA', '0 is-sue "a"', 'tag'],
  ['TXT', 'a\0b', 'NUL'],
  ['TXT', '\ud800', 'not valid Unicode'],
])('%s %j is refused', (type, value, cause) => {
  expect(() => normaliseValue(type, value, zone)).toThrow(cause);
});

test('a huge value is refused with a short message', () => {
  expect(() => normaliseValue('TXT', 'é'.repeat(33_000), zone)).toThrow(/^.{1,100} too large/);
});

test('types ignore letter case', () => {
  expect(normaliseType('aaaa')).toBe('AAAA');
});

test.each([
  ['soa', 'each edge makes its own'],
  ['ALIAS', 'not a supported record type'],
  ['constructor', 'not a supported record type'],
])('the type %s is refused', (type, cause) => {
  expect(() => normaliseType(type)).toThrow(cause);
});

test('content is deduplicated and sorted', () => {
  expect(sortContent(['b', 'a', 'B', 'b'])).toEqual(['B', 'a', 'b']);
});

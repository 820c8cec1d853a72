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
  ['A', '\\# 4 c0000201', '192.0.2.1'],
  ['TYPE65280', '\\# 2 a bcd', '\\# 2 ABCD'],
  ['DS', '1 ed25519 200 ab cd', '1 15 200 ABCD'],
  ['HTTPS', '1 . key3="\\001\\187" alpn=h2', '1 . alpn="h2" port=443'],
  ['SVCB', '1 a ohttp dohpath=/q{?dns}', '1 a.example.com. key7="/q{?dns}" key8'],
  ['NAPTR', '1 2 S SIP+D2U "" a', '1 2 "S" "SIP+D2U" "" a.example.com.'],
  ['LOC', '0 s 4 53 w -0.5', '0 0 0.000 N 4 53 0.000 W -0.50m 1m 10000m 10m'],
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
  ['A', '\\# 3 c00002', 'too short'],
  ['A', '\\# 5 c000020100', 'too long'],
  ['CNAME', '\\# 2 c00c', 'compressed'],
  ['TYPE65280', '\\# 3 abcd', 'has 2 bytes'],
  ['TYPE65280', 'abcd', 'generic form'],
  ['DS', '1 13 2 abcd', 'its type has 32'],
  ['SSHFP', '1 1 abc', 'even number'],
  ['TLSA', '3 1 1', 'missing'],
  ['NAPTR', '1 2 U a "!b!c" .', '!pattern!replacement!'],
  ['NAPTR', '1 2 U a "!(b!c!" .', '!pattern!replacement!'],
  ['NAPTR', '1 2 U a "!b!\\\\1!" .', '!pattern!replacement!'],
  ['LOC', '90 1 N 0 E 0', 'over 90'],
  ['LOC', '1 E 0 N 0', 'neither N nor S'],
  ['HTTPS', '1 . port=1 key3="\\000\\002"', 'given twice'],
  ['HTTPS', '1 . mandatory=port', 'mandatory but missing'],
  ['HTTPS', '1 . no-default-alpn', 'needs alpn'],
  ['HTTPS', '1 . alpn=h2,', 'alpn id'],
  ['HTTPS', '1 . ech=A', 'base64'],
  ['HTTPS', '0 a port=1', 'alias'],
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
  ['soa', 'Tidemark makes its own'],
  ['TYPE6', 'Tidemark makes its own'],
  ['TYPE16', 'plain text'],
  ['TYPE41', 'assigned or reserved'],
  ['TYPE65536', 'assigned or reserved'],
  ['rrsig', 'dnssec=on'],
  ['ALIAS', 'not a supported record type'],
  ['constructor', 'not a supported record type'],
])('the type %s is refused', (type, cause) => {
  expect(() => normaliseType(type)).toThrow(cause);
});

test('content is deduplicated and sorted', () => {
  expect(sortContent(['b', 'a', 'B', 'b'])).toEqual(['B', 'a', 'b']);
});

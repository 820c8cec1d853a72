import { describe, expect, test } from 'vitest';
import { guessZoneName } from './guess-name.ts';
import { parseZoneFile } from './parse.ts';
import { ZoneFileError } from './report.ts';

const SOA = '@ 60 SOA ns hostmaster 1 2 3 4 5\n';
const parse = (input, isLenient = false) =>
  parseZoneFile(Buffer.from(input), 'example.com', {
    unsigned: isLenient,
    publishProxied: isLenient,
  });

function problemsOf(input) {
  try {
    parse(input);
  } catch (error) {
    if (error instanceof ZoneFileError) return error.problems;
    throw error;
  }
  return [];
}

test('records come out as normalised sets, the apex first', () => {
  expect(parse('$TTL 1h30m\nWWW A 192.0.2.2\n*.a 60 TXT "a;b"\nwww A 192.0.2.1\n@ MX 1 a')).toEqual(
    {
      records: [
        { name: '@', type: 'MX', ttl: 5400, content: ['1 a.example.com.'] },
        { name: '*.a', type: 'TXT', ttl: 60, content: ['a;b'] },
        { name: 'www', type: 'A', ttl: 5400, content: ['192.0.2.1', '192.0.2.2'] },
      ],
      notices: [],
    },
  );
});

describe('refusals', () => {
  test.each([
    ['$INCLUDE other.zone', '$INCLUDE is not supported'],
    ['$GENERATE 1-9 a$ A 192.0.2.$', '$GENERATE is not supported'],
    ['$TTL', 'exactly one value'],
    ['$TTL 1h30', 'not a TTL'],
    ['$WHAT 1', 'not a known directive'],
    ['a 2147483648 A 192.0.2.1', 'is over 2147483647'],
    ['a -1 A 192.0.2.1', 'not a TTL'],
    ['a ALIAS b', '"ALIAS" is not a supported record type'],
    ['a SPF "v=spf1 -all"', 'use a TXT record'],
    ['a TYPE38 \\# 1 00', 'assigned or reserved'],
    ['a CH TXT "b"', 'only IN'],
    ['a.example.net. A 192.0.2.1', 'outside the zone'],
    ['www.example.com A 192.0.2.1', 'did you mean "www.example.com."'],
    ['\\052.example.com. A 192.0.2.1', 'ambiguous'],
    ['example.net. SOA a b 1 2 3 4 5', 'is for "example.net."'],
    ['@ SOA a b ( 1 2 3 4 5\na A 192.0.2.1 )', '10 fields'],
    ['a A 192.0.2.1 b A 192.0.2.2', 'one field too many'],
    ['a TXT ( "b"\nc A 192.0.2.1', 'never closed'],
    ['a TXT "b" )', 'closes nothing'],
    ['a TXT "b', 'closing quote'],
    ['a TXT', 'text is missing'],
    ['a TXT “b c”', 'typographic quote'],
    ['a TXT "\\255"', 'not UTF-8'],
    ['a TXT "\\000"', 'NUL'],
    ['a', 'needs a type and a value'],
    ['@ CNAME a', 'apex'],
    ['@ NSEC a A\n@ DNSKEY 257 3 13 AA==', '--unsigned'],
    ['@ TYPE46 \\# 0', '--unsigned'],
    ['a A 192.0.2.1 ; the shop cf_tags=cf-proxied:true', '--publish-proxied'],
    ['a CNAME b. ; cf_tags=team:web,cf-proxied:true', '--publish-proxied'],
    ['; Transfer failed.', 'transfer failed'],
  ])('%j', (text, cause) => {
    expect(problemsOf(SOA + text)).toEqual([{ line: 2, message: expect.stringContaining(cause) }]);
  });

  test.each([
    ['empty', '', 'no records'],
    ['only comments', '; a\n$TTL 60\n', 'no records'],
    ['a web page', '<!DOCTYPE html>', 'record type'],
    ['JSON', '{"records": []}', 'in quotes'],
    ['compressed', [0x1f, 0x8b, 8, 0], 'not valid UTF-8'],
    ['UTF-32', [0xff, 0xfe, 0, 0, 0x40, 0, 0, 0], 'control character'],
    ['Latin-1 in a value', Buffer.from('a TXT "é"', 'latin1'), 'save the file as UTF-8'],
    ['indented from the start', '  A 192.0.2.1', 'no earlier name'],
    ['one endless line', 'a '.repeat(200_000), 'too large'],
  ])('a file that is %s', (_, input, cause) => {
    expect(problemsOf(input)).toEqual([{ line: 1, message: expect.stringContaining(cause) }]);
  });

  test('a transfer that was cut short', () => {
    const partial = `; <<>> DiG 9.18.0 <<>> AXFR example.com\n${SOA}a A 192.0.2.1\n`;
    expect(problemsOf(partial)).toEqual([
      { line: 3, message: expect.stringContaining('cut short') },
    ]);
    expect(problemsOf(partial + SOA)).toEqual([]);
  });

  test('problems come in the order of their lines, twenty at most', () => {
    const conflict = 'a CNAME b\r\n\r\na A 192.0.2.1\r\n';
    const problems = problemsOf(conflict + 'c A nonsense\r\n'.repeat(50));
    expect(problems.map(({ line }) => line)).toEqual(Array.from({ length: 20 }, (_, n) => n + 3));
    expect(problems[0].message).toContain('CNAME beside other data');
  });

  test('more lines than any zone needs', () => {
    const problems = problemsOf(`${'\n'.repeat(1_000_000)}${SOA}`);
    expect(problems).toEqual([{ line: 1_000_001, message: expect.stringContaining('lines') }]);
  });

  test('more values than a set may hold', () => {
    const text = Array.from({ length: 1500 }, (_, n) => `a AAAA ::${n}\n`).join('');
    expect(problemsOf(text)).toEqual([{ line: 1001, message: expect.stringContaining('1000') }]);
  });
});

describe('notices', () => {
  test.each([
    [SOA, 'SOA record is left out', []],
    ['@ NSEC a A', 'DNSSEC records are left out', []],
    ['key. 0 ANY TSIG hmac-sha256. 1 300 0', 'TSIG', []],
    ['a 1 A 192.0.2.1', 'Cloudflare', ['192.0.2.1']],
    ['a A 192.0.2.1 ; cf_tags=cf-proxied:true', 'proxied', ['192.0.2.1']],
    ['a CNAME b. ; cf_tags=cf-flatten-cname', 'flattened', ['b.']],
    ['a TXT v=DMARC1; p=none', 'starts a comment', ['v=DMARC1']],
    ['a CNAME b.example.net', 'no trailing dot', ['b.example.net.example.com.']],
    ['a CNAME bücher', 'punycode', ['xn--bcher-kva.example.com.']],
    ['$ORIGIN example.com\na CNAME @', '$ORIGIN has no trailing dot', ['example.com.']],
    ['a LOC 1 N 2 E 3 25', 'rounded', ['1 0 0.000 N 2 0 0.000 E 3.00m 20m 10000m 10m']],
  ])('%j', (text, notice, values) => {
    const { records, notices } = parse(`first 60 TXT a\n${text}`, true);
    expect(notices).toEqual([expect.stringContaining(notice)]);
    expect(notices[0]).toMatch(/^Line 2: /);
    expect(records.slice(0, -1).flatMap((set) => set.content)).toEqual(values);
  });

  test('a set takes its first TTL', () => {
    expect(parse('a 60 TXT b\na 30 TXT c\na 60 TXT b')).toEqual({
      records: [{ name: 'a', type: 'TXT', ttl: 60, content: ['b', 'c'] }],
      notices: [expect.stringMatching(/^Line 2: .*TTL/), 'Line 3: a repeated record is kept once.'],
    });
  });

  test('one cause is one notice, however many lines have it', () => {
    const text = Array.from({ length: 100 }, (_, n) => `a${n} A 192.0.2.1\n`).join('');
    expect(parse(text).notices).toEqual([
      'Lines 1, 2, 3, 4, 5 and 95 more: no TTL is given, so it is 300 seconds.',
    ]);
  });
});

test.each([
  ['Latin-1 in a comment', Buffer.from('a 60 TXT b ; é', 'latin1'), 'b'],
  ['a final Ctrl-Z', 'a 60 TXT b\r\n\x1a', 'b'],
  ['a string over 255 bytes', `a 60 TXT "${'b'.repeat(600)}"`, 'b'.repeat(600)],
  ['a byte-order mark inside a value', 'a 60 TXT "\\239\\187\\191b"', '\ufeffb'],
  ['the SOA of the root origin', `$ORIGIN .\n${SOA}a.example.com. TXT b`, 'b'],
])('%s is read', (_, input, value) => {
  expect(parse(input).records).toEqual([{ name: 'a', type: 'TXT', ttl: 60, content: [value] }]);
});

test.each([
  ['Example.ORG. SOA a b 1 2 3 4 5', 'other.example.zone', 'example.org'],
  ['$ORIGIN .\nexample.org SOA a b 1 2 3 4 5', 'file', 'example.org'],
  ['$ORIGIN org.\nexample SOA a b 1 2 3 4 5', 'file', 'example.org'],
  [`; a\n$TTL 60\n$ORIGIN example.org.\n${SOA}`, 'file', 'example.org'],
  ['$ORIGIN example.org.\na A 192.0.2.1', 'file', 'example.org'],
  [`${SOA}$ORIGIN lab.example.org.`, 'db.example.org', 'example.org'],
  [SOA, 'zones/Example.org.zone', 'example.org'],
  [SOA, 'example.org.txt', 'example.org'],
  [SOA, 'example.org (1).txt', null],
  [SOA, 'db.example.zone', 'db.example'],
  [SOA, 'bücher.example', 'xn--bcher-kva.example'],
  [SOA, 'db.192.0.2', null],
  ['Read me first', 'README.txt', null],
  ['\0\0\0', '.DS_Store', null],
])('%j in %s is the zone %s', (text, fileName, expected) => {
  expect(guessZoneName(Buffer.from(text), fileName)).toBe(expected);
});

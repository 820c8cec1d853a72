import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderZoneFile } from '../../../test/support/zone-file.ts';
import {
  DnsError,
  guessZoneName,
  normaliseOrigin,
  normaliseOwnerName,
  normaliseValue,
  normaliseZoneName,
  parseZoneFile,
} from './index.ts';
import { FORMATS } from './records/formats.ts';

const zone = 'example.com';
const RUNS = 2000;
const PIECES = [
  ...'aZ019-_*@$./:;,=()"\\ \t\n\0üß。；\u0301\u200d\u05d0\ud800',
  ...['example.com', 'xn--', '\\046', '\\255', '\\# ', '::', 'key7', 'port=1', '%2e', ' 0 ', '1m'],
];
const piece = fc.oneof(
  { weight: 9, arbitrary: fc.constantFrom(...PIECES) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 2 }) },
);

/** Valid text with a few slips, which reaches further into a parser than noise does. */
const damaged = (text) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(2), piece), { maxLength: 3 })
    .map((edits) =>
      edits.reduce((now, [at, cut, added]) => now.slice(0, at) + added + now.slice(at + cut), text),
    );

const EXAMPLES = [
  ...[...FORMATS].map(([type, { example }]) => [type, example.replace(/<.*>/, 'ab'.repeat(32))]),
  ['HTTPS', '1 a mandatory=port port=1 ipv6hint=::1 ech=AAAA key99="a"'],
  ['HTTPS', '\\# 16 0001 00 0001 0003 026832 0003 0002 01bb'],
  ['TYPE65280', '\\# 2 abcd'],
  ['TXT', '"a b"'],
];
const typedValue = fc
  .constantFrom(...EXAMPLES)
  .chain(([type, value]) => fc.tuple(fc.constant(type), damaged(value)));

/** Bad input may be refused, but only by a DnsError; `check` runs on all that is accepted. */
function forAccepted(inputs, read, check) {
  let accepted = 0;
  const property = fc.property(inputs, (input) => {
    let result: unknown;
    try {
      result = read(input);
    } catch (error) {
      if (error instanceof DnsError) return;
      throw error;
    }
    accepted += 1;
    check(result, input);
  });
  fc.assert(property, { seed: 1035, numRuns: RUNS });
  expect(accepted).toBeGreaterThan(RUNS / 20);
  expect(accepted).toBeLessThan(RUNS);
}

test.each([
  ['zone names', 'bücher.example.com', normaliseZoneName, /^[a-z0-9_.-]+$/],
  ['owners', '*.ü.example.com.', (name) => normaliseOwnerName(name, zone), /^(@|[\w.*/\\-]+)$/],
  ['origins', 'https://ü.example:81/a%2f', normaliseOrigin, /^[\w.:/%~[\]-]+$/],
])('%s have one spelling, of inert characters', (_, example, normalise, inert) => {
  forAccepted(damaged(example), normalise, (result) => {
    expect(result).toMatch(inert);
    expect(normalise(result)).toBe(result);
  });
});

function expectRoundTrip(records) {
  const file = renderZoneFile({ name: zone, version: 1, records });
  expect(file).toMatch(/^[ -~\t\n]+$/);
  expect(parseZoneFile(Buffer.from(file), zone, { unsigned: false }).records).toEqual(records);
}

test('values have one spelling, which survives an export', () => {
  forAccepted(
    typedValue,
    ([type, value]) => normaliseValue(type, value, zone),
    (result, [type, value]) => {
      expect(normaliseValue(type, result, zone)).toBe(type === 'TXT' ? value : result);
      expectRoundTrip([{ name: 'a', type, ttl: 60, content: [result] }]);
    },
  );
});

test('text of any length survives an export', () => {
  forAccepted(
    fc.tuple(fc.nat(600), fc.string({ unit: piece })),
    ([length, text]) => normaliseValue('TXT', 'a'.repeat(length) + text, zone),
    (text) => expectRoundTrip([{ name: '@', type: 'TXT', ttl: 0, content: [text] }]),
  );
});

test('a damaged file is refused, or gives records that the API would leave as they are', () => {
  const file = '$ORIGIN example.com.\n$TTL 1h\n@ IN MX ( 1\n a ) ; b\n  TXT "c" d\n*.e 6 CNAME f\n';
  const read = (text) => parseZoneFile(Buffer.from(text), zone, { unsigned: false });
  forAccepted(damaged(file), read, ({ records }) => {
    for (const { name, type, content } of records) {
      expect(normaliseOwnerName(name, zone)).toBe(name);
      expect(content.map((value) => normaliseValue(type, value, zone))).toEqual(content);
    }
    expectRoundTrip(records);
  });
});

test('random bytes are no zone file', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 200, size: 'max' }), (bytes) => {
    expect(() => parseZoneFile(bytes, zone, { unsigned: true })).toThrow(DnsError);
    expect(guessZoneName(bytes, 'noise')).toBeNull();
  });
  fc.assert(property, { seed: 1035, numRuns: 500 });
});

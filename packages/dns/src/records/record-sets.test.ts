import { expect, test } from 'vitest';
import { checkRecordSetsAtName } from './record-sets.ts';
import { renderRecords } from './render.ts';

const zone = 'example.com';
const set = (name, type, ...content) => ({ name, type, ttl: 300, content });

test.each([
  ['beside other data (A)', [set('www', 'A', '192.0.2.1'), set('www', 'CNAME', 'a.example.')]],
  ['apex', [set('@', 'CNAME', 'a.example.')]],
  ['only one CNAME', [set('www', 'CNAME', 'a.example.', 'b.example.')]],
  ['two A record sets', [set('www', 'A', '192.0.2.1'), set('www', 'A', '192.0.2.2')]],
  ['no A value', [set('www', 'A')]],
  ['wildcard', [set('*.a', 'NS', 'ns.example.')]],
  ['parent zone', [set('@', 'DS', '1 1 200 AB')]],
  ['too large', [set('www', 'TXT', 'a'.repeat(33_000), 'b'.repeat(33_000))]],
])('refused: %s', (cause, sets) => {
  expect(() => checkRecordSetsAtName(sets, zone)).toThrow(cause);
});

test('large sets that each fit in a message can share a name', () => {
  const addresses = Array.from({ length: 1000 }, (_, index) => `2001:db8::${index}`);
  const sets = [set('www', 'AAAA', ...addresses), set('www', 'TXT', 'a'.repeat(60_000))];
  expect(() => checkRecordSetsAtName(sets, zone)).not.toThrow();
});

test('TXT is split by bytes and escaped', () => {
  const padding = 'a'.repeat(254);
  expect(renderRecords([set('@', 'TXT', `${padding}é";\\\n`, '')], zone)).toBe(
    `example.com.\t300\tIN\tTXT\t"${padding}\\195" "\\169\\";\\\\\\010"\n` +
      'example.com.\t300\tIN\tTXT\t""\n',
  );
});

test('an owner cannot become a directive', () => {
  expect(renderRecords([set('$INCLUDE x\n', 'A', '192.0.2.1')], zone)).toBe(
    '\\036include\\032x\\010.example.com.\t300\tIN\tA\t192.0.2.1\n',
  );
});

test.each([
  ['one line', set('a', 'A', '192.0.2.1\n$INCLUDE x')],
  ['record type', set('a', 'A\n', '192.0.2.1')],
  ['not relative', set('example.net.', 'A', '192.0.2.1')],
  ['TTL', { ...set('a', 'A', '192.0.2.1'), ttl: -1 }],
])('rendering does not trust its input: %s', (cause, untrusted) => {
  expect(() => renderRecords([untrusted], zone)).toThrow(cause);
});

test('the work on the sets at a name grows with their number, and a refusal names only a few', () => {
  let reads = 0;
  const sets = Array.from({ length: 1000 }, (_, place) => ({
    ...set('www', '', '\\# 0'),
    get type() {
      reads += 1;
      return `TYPE${300 + place}`;
    },
  }));
  checkRecordSetsAtName(sets, zone);
  expect(reads).toBeLessThan(10 * sets.length);
  expect(() => checkRecordSetsAtName([...sets, set('www', 'CNAME', 'a.example.')], zone)).toThrow(
    'TYPE309 and 990 more)',
  );
});

import { LIMITS } from '@tidemark/contracts';
import { expect, test } from 'vitest';
import { readJson } from './body.ts';

const read = (text: string) => readJson(Buffer.from(text.padEnd(LIMITS.otherBodyBytes + 1)));
const fields = Array.from({ length: 1001 }, (_, place) => `"f${place}":0`);

test.each([
  ['nested more than 32 deep', `${'['.repeat(33)}${']'.repeat(33)}`],
  ['more than 1500000 lists and objects', `[${'[],'.repeat(LIMITS.jsonContainers)}0]`],
  ['more than 1000 different field names', `{${fields.join()}}`],
  ['a field name of more than 1000 characters', `{"${'k'.repeat(1001)}":0}`],
])('a large body is refused before it is parsed: %s', (cause, text) => {
  expect(() => void read(text)).toThrow(cause);
});

test('brackets, colons and quotes within strings do not count', () => {
  const body = { content: ['\\', `"${'[{:'.repeat(2000)}`] };
  expect(read(JSON.stringify(body))).toEqual(body);
});

test('the limit leaves room for the densest body that a route accepts', () => {
  const edit = '{"op":"set","name":"a","type":"TXT","content":[""]},';
  expect((2 * LIMITS.zoneBodyBytes) / edit.length).toBeLessThan(LIMITS.jsonContainers);
});

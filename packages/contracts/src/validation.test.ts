import { expect, test } from 'vitest';
import type * as z from 'zod';
import {
  ChangeZone,
  checkInput,
  describeFieldError,
  StartRollout,
  WrittenSettings,
} from './index.ts';

function complaints(schema: z.ZodType, input: unknown): string[] {
  return checkInput(schema, input, 'body').errors?.map(describeFieldError) ?? [];
}

const WWW = { op: 'set', name: 'www', type: 'A', content: ['192.0.2.1'] };

test.each([
  [[], 'body: must be an object with named fields'],
  [{ now: 'yes' }, 'now: must be true or false'],
  [{ pools: 'eu' }, 'pools: must be a list'],
  [{ pools: null }, 'pools: has no value; give one, or leave it out'],
  [{ reason: 5 }, 'reason: must be text'],
  [{ reason: 'x'.repeat(1001) }, 'reason: must have at most 1000 characters'],
  [{ settings: { tls: 'on' } }, 'tls: must be "off", "auto" or "custom"'],
  [{ settings: { hosts: [{}] } }, 'host 1, name: is required'],
  [{ changes: [WWW, { ...WWW, ttl: -1 }] }, 'www/A, ttl: must be at least 0'],
  [{ changes: [{ ...WWW, ttl: 1.5 }] }, 'www/A, ttl: must be a whole number'],
  [{ changes: [{ ...WWW, content: [] }] }, 'www/A, content: must not be empty'],
  [{ changes: [{ ...WWW, content: ['a', 5] }] }, 'www/A, value 2: must be text'],
  [{ changes: [{ ...WWW, op: 'put' }] }, 'www/A, op: must be "set", "delete", "add" or "remove"'],
  [{ changes: [null] }, 'change 1: has no value; give one, or leave it out'],
])('is refused in plain words: case %#', (input, sentence) => {
  expect(complaints(ChangeZone, input)).toEqual([sentence]);
});

test('a schema’s own message is kept, and programs still get the path', () => {
  expect(checkInput(StartRollout, { waves: [5, 2] }, 'body').errors).toEqual([
    { field: 'waves[1]', label: 'wave 2', message: expect.stringMatching(/^2 does not grow/) },
  ]);
});

test.each([
  [{ force_https: 'yes' }, { force_https: true }],
  [{ force_https: 'On' }, { force_https: true }],
  [{ force_https: 'no' }, { force_https: false }],
  [{ force_https: 'off' }, { force_https: false }],
  [{ force_https: 0 }, { force_https: false }],
  [{ max_body_mb: '32' }, { max_body_mb: 32 }],
  [{ waf_level: 'High' }, { waf_level: 'high' }],
  [{ tls: false }, { tls: 'off' }],
  [{ pools: 'eu' }, { pools: ['eu'] }],
  [{ pools: 'eu, US' }, { pools: ['eu', 'us'] }],
  [{ hosts: 'api.eu' }, { hosts: [{ name: 'api.eu' }] }],
  [{ hosts: ['a', { name: 'b' }] }, { hosts: [{ name: 'a' }, { name: 'b' }] }],
  [{ waf_exclusions: { rule: 941100 } }, { waf_exclusions: [{ rule: 941100 }] }],
])('a person may write %j', (written, meant) => {
  expect(WrittenSettings.parse(written)).toStrictEqual(meant);
});

test.each([
  [{ force_https: 'maybe' }, /^force_https: must be true or false$/],
  [{ max_body_mb: '' }, /^max_body_mb: must be a whole number/],
  [{ tls: true }, /^tls: must be "off", "auto" or "custom"$/],
  // Read as an empty list, these would take the zone off every node.
  [{ pools: null }, /^pools: has no value/],
  [{ pools: '' }, /^pools: has no value/],
  [{ hosts: ' ' }, /^hosts: has no value/],
])('%j is not guessed at', (written, sentence) => {
  expect(complaints(WrittenSettings, written)).toEqual([expect.stringMatching(sentence)]);
});

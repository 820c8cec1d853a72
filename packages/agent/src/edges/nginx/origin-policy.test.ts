import { expect, test } from 'vitest';
import { forbiddenKind } from './origin-policy.ts';
import { Origins } from './origins.ts';

// Nothing here opens a connection: these are judgements on text.

test.each([
  ['127.8.8.8', 'loopback'],
  ['::1', 'loopback'],
  ['::ffff:7f00:1', 'loopback'],
  ['0.0.0.0', 'unspecified'],
  ['::', 'unspecified'],
  ['10.1.2.3', 'private'],
  ['172.31.255.255', 'private'],
  ['::ffff:192.168.0.1', 'private'],
  ['169.254.0.1', 'link-local'],
  ['fe80::1', 'link-local'],
  ['fd12::1', 'unique-local'],
  ['100.64.0.1', 'carrier-grade-nat'],
  ['64:ff9b::a00:1', 'rfc6052'],
  ['2002:a00:1::', '6to4'],
  ['::a00:1', 'reserved'],
  ['172.32.0.1', null],
  ['203.0.113.20', null],
  ['2a00::1', null],
])('%s is %s', (address, kind) => {
  expect(forbiddenKind(address, [])).toBe(kind);
});

test('an allowed range opens only itself', () => {
  const allowed = ['10.1.0.0/16', 'fd12::/16'];
  const kinds = ['10.1.2.3', 'fd12::1', '10.2.0.1'].map((text) => forbiddenKind(text, allowed));
  expect(kinds).toEqual([null, null, 'private']);
});

test.each([
  'localhost',
  'App.LOCALHOST.',
  '2130706433',
  '0x7f.1',
  '0177.0.0.1',
  '127.1',
  '[::ffff:127.0.0.1]',
])('loopback spelled %s is refused', (host) => {
  const origins = new Origins({ allow_origins: [] }, true);
  expect(() => origins.pin(`http://${host}`)).toThrow(/loopback|IPv4/);
});

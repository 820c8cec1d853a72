import { expect, test } from 'vitest';
import { normaliseOrigin } from './origin.ts';

test.each([
  ['HTTPS://Origin.Example.com.:443/', 'https://origin.example.com'],
  ['http://origin.example.com:443', 'http://origin.example.com:443'],
  ['http://127.0.0.1:8080', 'http://127.0.0.1:8080'],
  ['http://[2001:DB8:0::1]:80', 'http://[2001:db8::1]'],
  ['http://bücher.example/App/a%2fb/', 'http://xn--bcher-kva.example/App/a%2Fb/'],
  ['http://backend', 'http://backend'],
])('%s is %s', (input, expected) => {
  expect(normaliseOrigin(input)).toBe(expected);
});

test.each([
  ['example.com', 'not an http'],
  ['ftp://example.com', 'not an http'],
  ['http://', 'not an http'],
  ['http://user:secret@example.com', /^an origin cannot hold "@" or credentials$/],
  ['http://example.com/?a', 'query'],
  ['http://example.com#', 'fragment'],
  ['http://example.com:0', 'port'],
  ['http://example.com:65536', 'port'],
  ['http://example.com;', '";"'],
  ['http://exam\tple.com', '"\\t"'],
  ['http://example.com/$uri', 'path'],
  ['http://example.com/a\n', 'path'],
  ['http://example.com/a/../b', 'segment'],
  ['http://0x7f.1', 'IPv4'],
  ['http://2130706433', 'IPv4'],
  ['http://[fe80::1%eth0]', 'IPv6'],
])('%j is refused', (input, cause) => {
  expect(() => normaliseOrigin(input)).toThrow(cause);
});

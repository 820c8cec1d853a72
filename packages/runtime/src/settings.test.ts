import { natsOptions } from '@tidemark/contracts';
import { expect, test } from 'vitest';
import { readSettings, requireUrl, settingsWarnings } from './settings.ts';

test('the timing defaults to 30 s, 60 s and 180 s, and no store has a default', () => {
  const settings = readSettings({ TIDEMARK_REDIS_URL: '' });
  expect(settings.timing).toEqual({
    pollIntervalMs: 30_000,
    laggingAfterMs: 60_000,
    offlineAfterMs: 180_000,
  });
  expect(() => requireUrl(settings, 'redisUrl')).toThrow('TIDEMARK_REDIS_URL is not set');
});

test.each([
  [{ TIDEMARK_POLL_INTERVAL: 'soon' }, /^TIDEMARK_POLL_INTERVAL: "soon" is not a duration/],
  [{ TIDEMARK_OFFLINE_AFTER: '0' }, /^TIDEMARK_OFFLINE_AFTER: must be between/],
  [{ TIDEMARK_PORT: '70000' }, /^TIDEMARK_PORT: must be at most 65535$/],
  [{ TIDEMARK_TRUSTED_PROXIES: '10.0.0.0/8, ingress' }, /^TIDEMARK_TRUSTED_PROXIES: .* ingress$/],
  [{ TIDEMARK_REDIS_URL: 'http://:hunter2@host' }, /^TIDEMARK_REDIS_URL: must start with [^2]*$/],
])('%j is refused by name', (environment, message) => {
  expect(() => readSettings(environment)).toThrow(message);
});

test.each([
  ['postgres://u:hunter2@a,b/db', 'must name one host'],
  ['postgres://u:hunter2@a:5432,b:5432/db?target_session_attrs=read-write', 'must name one host'],
  ['postgres://u:hunter2@/db?host=a,b', 'must name one host'],
  ['postgres://u:hunter2/x@a/db', 'percent-encode'],
  ['postgres://u:hunter2,x#y@a/db', 'percent-encode'],
])('%s is refused without its password', (url, message) => {
  const read = () => readSettings({ TIDEMARK_DATABASE_URL: url });
  expect(read).toThrow(message);
  expect(read).not.toThrow('hunter2');
});

test.each([
  'postgres://u:a,b@c@host:5432/db?sslmode=verify-full&options=-c%20search_path=a,b',
  'postgresql://u:p@[::1]/db',
  'postgres://u:p@/db?host=/run/postgresql',
  'postgres://u@%2Frun%2Fpostgresql/db',
  'postgres:///db',
])('%s is taken', (url) => {
  expect(readSettings({ TIDEMARK_DATABASE_URL: url }).databaseUrl).toBe(url);
});

test('offline in under three poll intervals gets a warning', () => {
  const warningsAt = (after: string) =>
    settingsWarnings(readSettings({ TIDEMARK_OFFLINE_AFTER: after }));
  expect(warningsAt('89s')).toEqual([expect.stringContaining('(89s) is less than three times')]);
  expect(warningsAt('90s')).toEqual([]);
});

test('a NATS URL can hold credentials and a whole cluster', () => {
  expect(natsOptions('tls://svc:p%40ss@a:4222,b:4223')).toEqual({
    servers: ['a:4222', 'b:4223'],
    user: 'svc',
    pass: 'p@ss',
    tls: {},
  });
});

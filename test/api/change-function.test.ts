import { createLogger, readSettings } from '@tidemark/runtime';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createChangeZone } from '../../services/config/src/changes/change-zone.ts';
import { Database } from '../../services/config/src/database/database.ts';
import { migrate } from '../../services/config/src/database/migrate.ts';
import { type Actor, SYSTEM } from '../../services/config/src/log/actor.ts';
import { LogWriter } from '../../services/config/src/log/log-writer.ts';
import { createOrg } from '../../services/config/src/orgs/store.ts';
import { startTestServers, type TestServers } from '../support/servers.ts';

// The change function as a protocol other than our API would call it: with no request and no token.

let servers: TestServers;
let database: Database;
let changeZone: ReturnType<typeof createChangeZone>;
let actor: Actor;

beforeAll(async () => {
  servers = await startTestServers();
  const pool = { size: 4, queryTimeoutMs: 30_000 };
  database = new Database(servers.databaseUrl, pool, createLogger('silent'));
  await migrate(database);
  const settings = readSettings({});
  const log = new LogWriter(database, { settings, history: { noteGrowth() {} } }, async () => {});
  changeZone = createChangeZone({ database, log, settings });
  const create = (name) => log.write(SYSTEM, (transaction) => createOrg(transaction, name));
  const [org] = [await create('acme'), await create('other')];
  actor = { id: crypto.randomUUID(), name: 'a key', role: 'write', orgId: org.id };
});
afterAll(async () => {
  await database?.close();
  await servers?.stop();
});

const WWW = { name: 'www', type: 'A' };

async function createZone(name: string) {
  const zone = { org: 'acme', zone: name };
  const records = [{ ...WWW, ttl: 60, content: ['192.0.2.1', '192.0.2.2'] }];
  await changeZone({ actor, zone, intent: { kind: 'create', records } });
  return (value: string, fields = {}) =>
    changeZone({
      actor,
      zone,
      intent: { kind: 'edit', changes: [{ op: 'set', name: '@', type: 'TXT', content: [value] }] },
      ...fields,
    });
}

test('a condition on a record set is checked in its canonical spelling, and a failed one changes nothing', async () => {
  const change = await createZone('conditions.example');
  const given = (...recordSets) => change(crypto.randomUUID(), { preconditions: { recordSets } });
  const content = ['192.0.2.2', '192.0.2.1'];

  const refusals = [
    [{ ...WWW, is: 'absent' }, 'www/A exists already.'],
    [{ name: 'www', type: 'AAAA', is: 'present' }, 'www/AAAA does not exist.'],
    [{ name: 'mail', type: 'A', is: { content } }, 'mail/A does not exist.'],
    [{ ...WWW, is: { content: ['192.0.2.1'] } }, 'www/A has other values.'],
    [{ ...WWW, is: { content, ttl: 300 } }, 'www/A has another TTL.'],
  ];
  for (const [condition, message] of refusals) {
    await expect(given({ ...WWW, is: 'present' }, condition)).rejects.toMatchObject({
      code: 'version_mismatch',
      message,
    });
  }

  const { version } = await given(
    { name: 'WWW.conditions.example.', type: 'a', is: { content, ttl: 60 } },
    { ...WWW, is: { content } },
    { name: 'mail', type: 'A', is: 'absent' },
  );
  expect(version).toBe(2);
});

test('of changes that race on one condition, one wins', async () => {
  const change = await createZone('race.example');
  const preconditions = { recordSets: [{ name: '@', type: 'TXT', is: 'absent' }] };
  const results = await Promise.allSettled(
    ['a', 'b', 'c'].map((value) => change(value, { preconditions })),
  );
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected', 'rejected']);
});

test('a repeat gets the first answer, although its condition no longer holds', async () => {
  const change = await createZone('repeat.example');
  const preconditions = { versions: ['1'] };
  const idempotency = { key: 'one', summary: 'batch 1' };
  const first = await change('a', { preconditions, idempotency });
  expect(await change('a', { preconditions, idempotency })).toEqual(first);
  await expect(
    change('b', { idempotency: { key: 'one', summary: 'batch 2' } }),
  ).rejects.toMatchObject({ code: 'idempotency_key_reused' });
});

test("the principal's role, organisation and limits hold, with no route to check them", async () => {
  const change = await createZone('limits.example');
  const codeAs = (fields, zone?) =>
    change('a', { actor: { ...actor, ...fields }, ...(zone && { zone }) }).then(
      () => 'changed',
      (error) => error.code,
    );
  expect(await codeAs({ role: 'read' })).toBe('forbidden');
  expect(await codeAs({ role: 'node' })).toBe('forbidden');
  expect(await codeAs({ orgId: crypto.randomUUID() })).toBe('not_found');
  expect(await codeAs({}, { org: 'other', zone: 'limits.example' })).toBe('not_found');
  expect(await codeAs({ zones: ['race.example'] })).toBe('not_found');
  expect(await codeAs({ records: ['www/A'] })).toBe('forbidden');
  expect(await codeAs({ records: ['@/TXT'] })).toBe('changed');
});

test('a token that is limited to some records cannot raise the serial, and another can', async () => {
  const zone = { org: 'acme', zone: 'serial.test' };
  await changeZone({ actor, zone, intent: { kind: 'create' } });
  const intent = { kind: 'edit', serialAbove: 3_000_000_000 } as const;
  const narrow = { ...actor, records: ['www/A'] };
  expect(await changeZone({ actor: narrow, zone, intent })).toMatchObject({ changed: false });
  expect(await changeZone({ actor, zone, intent })).toMatchObject({ changed: true, version: 2 });
});

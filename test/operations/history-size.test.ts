import { randomBytes, randomUUID } from 'node:crypto';
import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';

const MIB = 2 ** 20;
const TABLES = ['record_sets', 'zone_versions', 'rollouts', 'idempotency_keys', 'zones'];

let stack: Stack;
let database: pg.Client;
let orgCount = 0;
beforeAll(async () => {
  stack = await startStack({ env: { TIDEMARK_MIB_PER_ORG: '1', TIDEMARK_OFFLINE_AFTER: '50ms' } });
  database = new pg.Client(stack.databaseUrl);
  await database.connect();
});
afterAll(async () => {
  await database.end();
  await stack.stop();
});

/** 600 KB that do not compress. */
const records = () =>
  Array.from({ length: 10 }, (_, place) => ({
    name: `t${place}`,
    type: 'TXT',
    content: [randomBytes(30_000).toString('hex')],
  }));

async function storedBytes() {
  const sizes = TABLES.map((table) => `SELECT pg_column_size(t.*) AS bytes FROM ${table} t`);
  const { rows } = await database.query(`SELECT sum(bytes) FROM (${sizes.join(' UNION ALL ')}) s`);
  return Number(rows[0].sum);
}

async function addOrg() {
  const { id, name } = await stack.operator.call('createOrg', {
    body: { name: `org-${++orgCount}` },
  });
  const { token } = await stack.operator.call('createOrgToken', {
    params: { org: name },
    body: { name: 'ci', role: 'write' },
  });
  const send = (method: string, path: string, body?: object, key = randomUUID()) =>
    stack.request(method, `/v1/orgs/${name}/zones${path}`, {
      token,
      body,
      headers: { 'idempotency-key': key },
    });
  /** A write that outruns the pruning is refused for a while. */
  const write = (...request: Parameters<typeof send>) =>
    eventually(async () => {
      const { status, body } = await send(...request);
      expect(status).toBeLessThan(300);
      return body;
    });
  const before = await storedBytes();
  const staysWithin = (mib: number) =>
    eventually(async () => expect((await storedBytes()) - before).toBeLessThan(mib * MIB));
  return { id, send, write, staysWithin };
}

test('deleted zones are forgotten oldest first, and only those of the organisation that is full', async () => {
  const quiet = await addOrg();
  const kept = (await quiet.send('POST', '', { name: 'quiet.test', records: records() })).body;
  await quiet.send('DELETE', '/quiet.test');

  const { send, write, staysWithin } = await addOrg();
  const ids = [];
  for (let cycle = 0; cycle < 20; cycle++) {
    ids.push((await write('POST', '', { name: 'cycle.test', records: records() })).zone_id);
    await send('DELETE', '/cycle.test');
  }
  await staysWithin(2);
  expect((await send('GET', `/${ids[0]}/versions`)).status).toBe(404);
  expect((await send('GET', `/${ids.at(-1)}/versions`)).status).toBe(200);
  expect((await quiet.send('GET', `/${kept.zone_id}/versions`)).body.items).toHaveLength(2);
});

test('old versions go, the zone stays whole, and a repeat of an old request is not carried out', async () => {
  const { send, write, staysWithin } = await addOrg();
  await send('POST', '', { name: 'busy.test' });
  const [key, first] = [randomUUID(), { records: records() }];
  await send('POST', '/busy.test/changes', first, key);
  let last = first;
  for (let round = 0; round < 20; round++) {
    last = { records: records() };
    await write('POST', '/busy.test/changes', last);
  }
  await staysWithin(3);
  expect((await send('GET', '/busy.test/records')).body.items).toMatchObject(last.records);
  expect((await send('POST', '/busy.test/rollback', { version: 2 })).status).toBe(404);
  expect((await send('POST', '/busy.test/changes', first, key)).body.detail).toContain(
    'has been carried out',
  );
});

test('a zone that is locked while its history is pruned is come back to', async () => {
  const { send, write, staysWithin } = await addOrg();
  await send('POST', '', { name: 'other.test' });
  await send('PUT', '/other.test/records/@/TXT', { content: ['second'] });
  const { zone_id } = (await send('POST', '', { name: 'locked.test' })).body;
  for (const value of ['a', 'b'])
    await send('PUT', '/locked.test/records/@/TXT', { content: [value] });

  const locker = new pg.Client(stack.databaseUrl);
  await locker.connect();
  await locker.query(`BEGIN; SELECT FROM zones WHERE id = '${zone_id}' FOR SHARE`);
  await database.query(
    `INSERT INTO record_sets (zone_id, since_version, until_version, name, type, ttl, content)
     VALUES ($1, 1, 2, 'large', 'TXT', 0, $2)`,
    [zone_id, JSON.stringify([randomBytes(3 * MIB).toString('base64')])],
  );
  await database.query("UPDATE zone_versions SET created_at = created_at - interval '1 minute'");
  await write('POST', '/other.test/changes', { records: records() });
  await eventually(async () =>
    expect((await send('GET', '/other.test/versions/1')).status).toBe(404),
  );
  await locker.end();
  await staysWithin(2);
});

test('an old version that has only just been replaced can be rolled back to', async () => {
  const { id, send, write } = await addOrg();
  await send('POST', '', { name: 'steady.test' });
  await send('POST', '', { name: 'churn.test' });
  for (let round = 0; round < 2; round++)
    await write('POST', '/churn.test/changes', { records: records() });
  await send('PUT', '/steady.test/records/@/TXT', { content: ['mistake'] });
  // As if the mistake were always a moment old.
  await database.query(
    `UPDATE zone_versions SET created_at = now() + interval '1 hour' FROM zones
     WHERE zones.id = zone_id AND org_id = $1 AND name = 'steady.test' AND zone_versions.version = 2`,
    [id],
  );
  for (let round = 0; round < 4; round++)
    await write('POST', '/churn.test/changes', { records: records() });
  await eventually(async () =>
    expect((await send('GET', '/churn.test/versions/3')).status).toBe(404),
  );
  expect((await send('POST', '/steady.test/rollback', { version: 1 })).status).toBe(200);
});

test('replaced rollouts go too', async () => {
  const { send, write, staysWithin } = await addOrg();
  await send('POST', '', { name: 'staged.test' });
  for (let round = 0; round < 20; round++) {
    await write('POST', '/staged.test/rollouts', {
      records: records(),
      replace: true,
      manual: true,
    });
  }
  await staysWithin(3);
});

test('what cannot be forgotten stops growth, until the emptied zones are deleted', async () => {
  const { send, write } = await addOrg();
  const names = [...'abcd'].map((letter) => `${letter}.emptied.test`);
  for (const name of names) {
    await write('POST', '', { name, records: records() });
    await send('POST', `/${name}/changes`, { records: [], force: true });
  }
  const grow = () => send('POST', '?dry_run=true', { name: 'more.test', records: records() });
  await eventually(async () =>
    expect((await grow()).body.detail).toContain('last change replaced'),
  );
  for (const name of names) await send('DELETE', `/${name}`);
  await eventually(async () => expect((await grow()).status).toBe(200));
});

test('a large change of settings counts as a large change, and is audited in brief', async () => {
  const { id, send } = await addOrg();
  await send('POST', '', { name: 'listed.test' });
  const hosts = Array.from({ length: 500 }, (_, place) => ({ name: `host-${place}.deep` }));
  await eventually(async () => {
    const sql = 'UPDATE org_sizes SET lasting_history_bytes = $2 WHERE org_id = $1';
    await database.query(sql, [id, 3 * MIB]);
    const { body } = await send('PATCH', '/listed.test?dry_run=true', { settings: { hosts } });
    expect(body.detail).toContain('recent history');
  });

  const other = await addOrg();
  await other.send('POST', '', { name: 'audited.test' });
  await other.write('PATCH', '/audited.test', { settings: { hosts } });
  await other.write('PATCH', '/audited.test', { settings: { hosts: [] } });
  const sql = 'SELECT max(length(detail)) AS length FROM audit WHERE org_id = $1';
  expect((await database.query(sql, [other.id])).rows[0].length).toBeLessThan(2000);
});

test('far past the limit even a change of settings is refused, but a deletion is not', async () => {
  const { id, send } = await addOrg();
  await send('POST', '', { name: 'small.test' });
  // Again each time, since the pruner may measure it in between.
  const whenFull = async (method: string, body?: object) => {
    const sql = 'UPDATE org_sizes SET lasting_history_bytes = $2 WHERE org_id = $1';
    await database.query(sql, [id, 5 * MIB]);
    return (await send(method, '/small.test?dry_run=true', body)).status;
  };
  const settings = { waf_level: 'low' };
  await eventually(async () => expect(await whenFull('PATCH', { settings })).toBe(422));
  expect(await whenFull('DELETE')).toBe(200);
});

test('history from before there was a limit is kept', async () => {
  const { id, send } = await addOrg();
  // As the upgrade leaves it, but for the history, which it would have already.
  await send('POST', '', { name: 'old.test', records: records() });
  await stack.services.config.stop();
  await database.query('UPDATE org_sizes SET earlier_history_bytes = NULL WHERE org_id = $1', [id]);
  await database.query(
    `UPDATE zone_versions SET reason = (SELECT string_agg(md5(n::text), '') FROM generate_series(1, 100000) n)
     WHERE zone_id = (SELECT id FROM zones WHERE name = 'old.test')`,
  );
  await database.query("UPDATE zones SET deleted = true WHERE name = 'old.test'");
  await stack.services.config.start();
  await eventually(async () => {
    const sql = 'SELECT earlier_history_bytes AS bytes FROM org_sizes WHERE org_id = $1';
    expect(Number((await database.query(sql, [id])).rows[0].bytes)).toBeGreaterThan(3 * MIB);
  });
  expect((await database.query("SELECT FROM zones WHERE name = 'old.test'")).rowCount).toBe(1);
});

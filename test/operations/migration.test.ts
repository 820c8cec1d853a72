import { readdirSync, readFileSync } from 'node:fs';
import { toServedSet } from '@tidemark/dns';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCommand } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { startTestServers, type TestServers } from '../support/servers.ts';

let servers: TestServers;
beforeAll(async () => {
  servers = await startTestServers();
});
afterAll(() => servers?.stop());

async function createDatabase(name: string): Promise<string> {
  await query(servers.databaseUrl, `CREATE DATABASE ${name}`);
  return Object.assign(new URL(servers.databaseUrl), { pathname: name }).href;
}

/** It migrates as config does. */
function makeToken(url: string) {
  return runCommand(['admin', 'token'], { TIDEMARK_DATABASE_URL: url });
}

test("another schema's schema_migrations table is left alone", async () => {
  const url = await createDatabase('shared');
  await query(
    url,
    `CREATE SCHEMA auth; CREATE TABLE auth.schema_migrations (version varchar(255) PRIMARY KEY);
     INSERT INTO auth.schema_migrations VALUES ('20240101')`,
  );
  for (let run = 1; run <= 2; run++) expect(await makeToken(url)).toMatchObject({ code: 0 });
  expect(await query(url, 'TABLE auth.schema_migrations')).toEqual([{ version: '20240101' }]);
});

test('a role that may not create tables is given the statement that lets it', async () => {
  const url = await createDatabase('closed');
  await query(
    url,
    "CREATE ROLE app LOGIN PASSWORD 'secret'; REVOKE ALL ON SCHEMA public FROM PUBLIC",
  );
  const asApp = Object.assign(new URL(url), { username: 'app', password: 'secret' }).href;
  const { code, stderr } = await makeToken(asApp);
  expect(code).toBe(1);
  const [grant] = /GRANT .*/.exec(stderr) ?? [stderr];
  expect(grant).toBe('GRANT USAGE, CREATE ON SCHEMA "public" TO "app"');

  await query(url, grant);
  expect(await makeToken(asApp)).toMatchObject({ code: 0 });
});

test('a database that a later release has migrated is refused', async () => {
  const url = await createDatabase('later');
  await makeToken(url);
  await query(url, 'INSERT INTO schema_migrations (version) VALUES (999)');
  expect(await makeToken(url)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('A later release has migrated this database'),
  });
});

test('what 0.1.0 stored keeps its meaning: answers for repeats, and text that looks like a list', async () => {
  const url = await createDatabase('repeats');
  const folder = 'services/config/src/database/migrations';
  const [first, ...later] = readdirSync(folder).map((name) =>
    readFileSync(`${folder}/${name}`, 'utf8'),
  );
  const id = '00000000-0000-4000-8000-000000000000';
  const texts = ['( "a\\" b" "é" )', '(plain)', '"c"'];
  const answer = (version: number) => ({ zone_id: id, version, changed: true });
  await query(
    url,
    `${first};
     INSERT INTO orgs (id, name) VALUES ('${id}', 'acme');
     INSERT INTO zones VALUES ('${id}', '${id}', 'a.test', 2, '{}', '{}', '[]', 0, 0, now(), now(), false);
     INSERT INTO zone_versions VALUES ('${id}', 2, 'abc', '{}', '{}', '[]', '{}', 0, 'a', null, now());
     INSERT INTO record_sets (zone_id, since_version, name, type, ttl, content)
       VALUES ('${id}', 2, '@', 'TXT', 60, '${JSON.stringify(texts)}');
     INSERT INTO idempotency_keys (org_id, key, request_hash, answer) VALUES
       ('${id}', 'kept', '', '${JSON.stringify(answer(2))}'),
       ('${id}', 'pruned', '', '${JSON.stringify(answer(1))}')`,
  );
  for (const migration of later) await query(url, migration);
  expect(await query(url, 'SELECT answer FROM idempotency_keys ORDER BY key')).toEqual([
    { answer: { ...answer(2), change_id: 'v2-abc', base_change_id: null } },
    { answer: { ...answer(1), change_id: null, base_change_id: null } },
  ]);
  const [set] = await query(url, 'TABLE record_sets');
  expect(toServedSet(set).content).toEqual(texts);
});

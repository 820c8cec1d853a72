import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { startEmbeddedServers } from '../../support/embedded.ts';
import { query } from '../../support/embedded-clients.ts';
import { startProxy } from '../../support/proxy.ts';
import { startStandby } from '../../support/standby.ts';

const patiently = { timeout: 60_000 };
const IN_RECOVERY = 'SELECT pg_is_in_recovery() AS answer';

async function setUp(applyDelayMs: number) {
  const dataDir = await mkdtemp(join(tmpdir(), 'tidemark-primary-'));
  onTestFinished(() => rm(dataDir, { recursive: true, force: true }));
  const { postgres } = await startEmbeddedServers({ dataDir, only: ['postgres'], durable: false });
  onTestFinished(() => postgres.stop());
  await query(postgres.url, 'CREATE TABLE notes (note text)');
  const standby = await startStandby(postgres, { applyDelayMs });
  onTestFinished(standby.stop);
  return { primary: postgres, standby };
}

async function notesOf(url: string): Promise<string[]> {
  return (await query(url, 'SELECT note FROM notes')).rows.map(({ note }) => note);
}

test('a standby lags, and its promotion loses what it had not received', patiently, async () => {
  const { primary, standby } = await setUp(500);
  const writtenAtMs = Date.now();
  await query(primary.url, "INSERT INTO notes VALUES ('kept')");
  await expect.poll(() => notesOf(standby.url), patiently).toEqual(['kept']);
  expect(Date.now() - writtenAtMs).toBeGreaterThanOrEqual(500);

  standby.disconnect();
  await query(primary.url, "INSERT INTO notes VALUES ('lost')");
  await primary.kill();
  await standby.promote();
  await query(standby.url, "INSERT INTO notes VALUES ('new')");
  expect(await notesOf(standby.url)).toEqual(['kept', 'new']);
});

test('a proxy leads new connections elsewhere, and leaves open ones', patiently, async () => {
  const { primary, standby } = await setUp(0);
  const proxy = await startProxy(standby.url);
  onTestFinished(proxy.close);
  const open = new pg.Client(proxy.url);
  await open.connect();
  onTestFinished(() => open.end());

  proxy.leadTo(primary.url);
  expect((await query(proxy.url, IN_RECOVERY)).rows).toEqual([{ answer: false }]);
  expect((await open.query(IN_RECOVERY)).rows).toEqual([{ answer: true }]);
});

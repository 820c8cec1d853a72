import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { type EmbeddedServers, startEmbeddedServers } from '../support/embedded.ts';
import {
  ALL_KEPT,
  query,
  readNotes,
  withBucket,
  withRedis,
  writeNotes,
} from '../support/embedded-clients.ts';

const NAMES = ['postgres', 'redis', 'nats'] as const;
const DEADLINE = { timeout: 60_000 };

let folder: string;
let dataDir: string;
let servers: EmbeddedServers;
const crashes: string[] = [];

beforeAll(async () => {
  // Only its owner can enter a temporary folder, so under root Postgres has no path to its data.
  folder = await mkdtemp(join(tmpdir(), 'tidemark-embedded-'));
  dataDir = join(folder, `it's "my" $data; año`, 'long'.repeat(50));
  servers = await startEmbeddedServers({
    dataDir,
    durable: false,
    onCrash: (error) => crashes.push(error.message),
  });
  await writeNotes(servers);
});

afterAll(async () => {
  await servers?.stop();
  await rm(folder, { recursive: true });
});

function withWrongPassword(url: string) {
  return Object.assign(new URL(url), { password: 'wrong' }).href;
}

test('a wrong password is refused', async () => {
  await expect(query(withWrongPassword(servers.postgres.url), 'SELECT 1')).rejects.toThrow(
    'password authentication failed',
  );
  await expect(
    withRedis(withWrongPassword(servers.redis.url), (redis) => redis.get('note')),
  ).rejects.toThrow(/WRONGPASS/);
  await expect(
    withBucket(withWrongPassword(servers.nats.url), (bucket) => bucket.get('note')),
  ).rejects.toThrow(/authorization/i);
});

test('passwords are in private files, and in no command line or log', async () => {
  for (const name of NAMES) {
    const { password } = new URL(servers[name].url);
    const file = join(dataDir, name, 'password');
    expect(await readFile(file, 'utf8')).toBe(`${password}\n`);
    expect((await stat(file)).mode & 0o777).toBe(0o600);
    const commandLine =
      process.platform === 'linux'
        ? await readFile(`/proc/${servers[name].pid}/cmdline`, 'utf8')
        : execFileSync('ps', ['-o', 'args=', '-p', String(servers[name].pid)]).toString();
    expect(commandLine).toContain(name);
    expect(commandLine).not.toContain(password);
    expect(await readFile(join(dataDir, name, 'server.log'), 'utf8')).not.toContain(password);
  }
  expect((await stat(folder)).mode & 0o777).toBe(0o700);
});

test.each(['stop', 'kill'] as const)('data and URLs outlive %s() and start()', async (end) => {
  const urls = NAMES.map((name) => servers[name].url);
  for (const name of NAMES) {
    await servers[name][end]();
    expect(() => process.kill(servers[name].pid, 0)).toThrow('ESRCH');
  }
  await Promise.all(NAMES.map((name) => servers[name].start()));

  expect(NAMES.map((name) => servers[name].url)).toEqual(urls);
  expect(await readNotes(servers)).toEqual(ALL_KEPT);
  expect(crashes).toEqual([]);
});

test('a paused Postgres answers only once resumed, and still stops cleanly', async () => {
  await servers.postgres.pause();
  const answer = query(servers.postgres.url, 'SELECT 1').then(() => 'postgres');
  expect(await Promise.race([answer, withBucket(servers.nats.url, async () => 'nats')])).toBe(
    'nats',
  );
  await servers.postgres.resume();
  await answer;

  await servers.postgres.pause();
  await servers.postgres.stop();
  const log = await readFile(join(dataDir, 'postgres/server.log'), 'utf8');
  expect(log).toMatch(/database system is shut down\n$/);
  await servers.postgres.start();
});

test('a server that dies is reported with its log, and can be started again', async () => {
  process.kill(servers.postgres.pid, 'SIGKILL');
  await expect.poll(() => crashes, DEADLINE).toHaveLength(1);
  expect(crashes.pop()).toMatch(
    /Postgres stopped unexpectedly \(signal SIGKILL\).*ready to accept/s,
  );
  await servers.postgres.start();
  expect(await readNotes(servers)).toEqual(ALL_KEPT);
});

test('start() waits for a port that is taken for a moment', async () => {
  await servers.nats.stop();
  const squatter = createServer().listen(Number(new URL(servers.nats.url).port), '127.0.0.1');
  onTestFinished(() => void squatter.close());
  await once(squatter, 'listening');

  const started = servers.nats.start();
  await expect
    .poll(() => readFile(join(dataDir, 'nats/server.log'), 'utf8'), DEADLINE)
    .toContain('address already in use');
  squatter.close();
  await started;
  expect(await readNotes(servers)).toEqual(ALL_KEPT);
});

test("a second start on the same data leaves the first one's servers alone", async () => {
  await expect(startEmbeddedServers({ dataDir })).rejects.toThrow(
    `in use by process ${process.pid}`,
  );
  expect(await readNotes(servers)).toEqual(ALL_KEPT);
});

test('a Postgres that is running on the data without our record is left alone', async () => {
  await rm(join(dataDir, 'postgres/process'));
  await expect(startEmbeddedServers({ dataDir, only: ['postgres'] })).rejects.toThrow(
    `in use by process ${servers.postgres.pid}`,
  );
  expect(await readNotes(servers)).toEqual(ALL_KEPT);
});

test('wiped servers come back empty at the same URLs', async () => {
  for (const name of NAMES) {
    await servers[name].kill();
    await rm(servers[name].storeDir, { recursive: true });
    await servers[name].start();
  }
  await expect(query(servers.postgres.url, 'TABLE notes')).rejects.toThrow('does not exist');
  expect(await withRedis(servers.redis.url, (redis) => redis.get('note'))).toBeNull();
  expect(await withBucket(servers.nats.url, (bucket) => bucket.get('note'))).toBeNull();
  await writeNotes(servers);
});

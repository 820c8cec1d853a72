import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { appendFile, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { killFamily } from '../../packages/embedded/src/processes/signals.ts';
import { childrenOf, identify } from '../../packages/embedded/src/processes/table.ts';
import { startEmbeddedServers } from '../support/embedded.ts';
import { ALL_KEPT, query, readNotes, writeNotes } from '../support/embedded-clients.ts';

const DEADLINE = { timeout: 60_000, interval: 20 };

let folder: string;
let dataDir: string;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'tidemark-recovery-'));
  dataDir = join(folder, 'data');
  await build({
    entryPoints: [fileURLToPath(new URL('owner.ts', import.meta.url))],
    outfile: join(folder, 'owner.mjs'),
    bundle: true,
    format: 'esm',
    platform: 'node',
  });
  const servers = await startEmbeddedServers({ dataDir, durable: false });
  await writeNotes(servers).finally(servers.stop);
});
afterAll(() => rm(folder, { recursive: true, maxRetries: 5 }));

function spawnOwner(data: string) {
  const owner = spawn(process.execPath, [join(folder, 'owner.mjs'), data], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void owner.kill('SIGKILL'));
  return owner;
}

async function startOwner() {
  const owner = spawnOwner(dataDir);
  const [line] = await once(createInterface(owner.stdout), 'line');
  const pids = Object.values<{ pid: number }>(JSON.parse(line)).map(({ pid }) => pid);
  return { owner, pids };
}

async function running(pids: number[]) {
  return (await Promise.all(pids.map(identify))).filter((identity) => identity !== undefined);
}

/** Kills the owner and all that it started, but for the spared. */
async function crash(owner: ReturnType<typeof spawnOwner>, spared: number[] = []) {
  owner.kill('SIGSTOP');
  for (const child of await childrenOf(Number(owner.pid))) {
    if (!spared.includes(child.pid)) await killFamily(child);
  }
  owner.kill('SIGKILL');
  await expect.poll(() => owner.signalCode, DEADLINE).toBe('SIGKILL');
}

async function notesAfterRestart() {
  const servers = await startEmbeddedServers({ dataDir, durable: false });
  return readNotes(servers).finally(servers.stop);
}

test('servers stop by themselves when their owner is killed', async () => {
  const { owner, pids } = await startOwner();
  owner.kill('SIGKILL');
  await expect.poll(() => running(pids), DEADLINE).toEqual([]);
  expect(await notesAfterRestart()).toEqual(ALL_KEPT);
});

test('orphans that are still running are stopped by the next start', async () => {
  const { owner, pids } = await startOwner();
  await crash(owner, pids);
  expect(await running(pids)).toHaveLength(3);

  expect(await notesAfterRestart()).toEqual(ALL_KEPT);
  expect(await running(pids)).toEqual([]);
});

test('a start survives a total crash, a cut-off Redis log and reused pids', async () => {
  await crash((await startOwner()).owner);

  const stranger = spawn('cat');
  onTestFinished(() => void stranger.kill());
  for (const name of ['postgres/process', 'redis/process', 'postgres/data/postmaster.pid']) {
    const file = join(dataDir, name);
    await writeFile(
      file,
      (await readFile(file, 'utf8')).replace(
        /^\d+( .*)?/,
        (_, started) => `${stranger.pid}${started ? ' earlier' : ''}`,
      ),
    );
  }
  const redisFiles = await readdir(join(dataDir, 'redis/data'), { recursive: true });
  const appendLog = redisFiles.find((name) => /(incr|appendonly)\.aof$/.test(name));
  await appendFile(join(dataDir, 'redis/data', String(appendLog)), '*3\r\n$3\r\nSET\r\n$4\r\nno');

  expect(await notesAfterRestart()).toEqual(ALL_KEPT);
  expect(await running([Number(stranger.pid)])).toHaveLength(1);
});

test('a crash during the very first start leaves nothing in the way', async () => {
  const fresh = join(folder, 'fresh');
  const drafts = async () =>
    (await readdir(join(fresh, 'postgres'))).filter((name) => name.startsWith('initdb-'));
  const owner = spawnOwner(fresh);
  const initdbHasBegun = async () =>
    (await drafts()).some((name) => existsSync(join(fresh, 'postgres', name, 'PG_VERSION'))) ||
    existsSync(join(fresh, 'postgres/data'));
  await expect.poll(initdbHasBegun, DEADLINE).toBe(true);
  await crash(owner);

  const servers = await startEmbeddedServers({
    dataDir: fresh,
    only: ['postgres'],
    durable: false,
    signal: AbortSignal.timeout(DEADLINE.timeout),
  });
  onTestFinished(servers.stop);
  expect((await query(servers.postgres.url, 'SELECT 1 AS one')).rows).toEqual([{ one: 1 }]);
  expect(await drafts()).toEqual([]);
});

test('lost password files are replaced, and the data is still there', async () => {
  for (const name of ['postgres', 'redis', 'nats']) await rm(join(dataDir, name, 'password'));
  expect(await notesAfterRestart()).toEqual(ALL_KEPT);
});

test('a server that cannot start quotes its log, and the others are stopped', async () => {
  const file = join(dataDir, 'postgres/data/postgresql.auto.conf');
  await writeFile(file, 'no_such_setting = 1\n');
  await expect(startEmbeddedServers({ dataDir, durable: false })).rejects.toThrow(
    /Postgres did not start \(exit code 1\).*server\.log.*no_such_setting/s,
  );

  // A server left running by this process would make this start fail.
  await writeFile(file, '');
  expect(await notesAfterRestart()).toEqual(ALL_KEPT);
});

test("another major version's data is refused and left alone", async () => {
  const storeDir = join(folder, 'old/postgres/data');
  await mkdir(storeDir, { recursive: true });
  await writeFile(join(storeDir, 'PG_VERSION'), '7\n');
  await expect(startEmbeddedServers({ dataDir: join(folder, 'old') })).rejects.toThrow(
    /was made by Postgres 7, but .* is version \d+\. Install Postgres 7/,
  );
  expect(await readdir(storeDir)).toEqual(['PG_VERSION']);
});

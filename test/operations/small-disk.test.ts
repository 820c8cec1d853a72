import { readFile, stat, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { natsOptions } from '@tidemark/contracts';
import { freePort } from '@tidemark/embedded';
import { createLogger, ensureStream, manageStreams } from '@tidemark/runtime';
import { connect, type JetStreamManager } from 'nats';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { type Started, startProgram, whileRunning } from '../support/processes.ts';
import { startTestServers, type TestServers } from '../support/servers.ts';
import { Daemons } from './support/daemons.ts';
import { startNats } from './support/stores.ts';

const MIB = 1024 * 1024;
const COMMAND = fileURLToPath(new URL('../../dist/tidemark.js', import.meta.url));
const daemons = new Daemons();
let servers: TestServers;

beforeAll(async () => {
  servers = await startTestServers();
  daemons.onStop(servers.stop);
});
afterAll(() => daemons.stop());

/** `script` is a shell line in which "$@" is the command. */
async function launch(args: string[], env: NodeJS.ProcessEnv, script = 'exec "$@"') {
  const [dir, port] = [await daemons.folder(), await freePort()];
  const started = startProgram(
    '/bin/sh',
    ['-c', script, 'sh', process.execPath, COMMAND, ...args],
    {
      TIDEMARK_DATA: dir,
      TIDEMARK_PORT: String(port),
      TIDEMARK_DATABASE_URL: servers.databaseUrl,
      TIDEMARK_REDIS_URL: servers.redisUrl,
      TIDEMARK_NATS_URL: servers.natsUrl,
      ...env,
    },
  );
  onTestFinished(async () => void (await started.stop()));
  const statusOf = async (path: string) => (await fetch(`http://127.0.0.1:${port}${path}`)).status;
  return { ...started, dir, statusOf };
}

function untilPrinted(started: Started, text: string | RegExp) {
  return whileRunning(started, () => expect(started.output()).toMatch(text));
}

async function natsWithStore(size: string) {
  const jetstream = `jetstream { store_dir: data, max_file_store: ${size} }`;
  return (await startNats(daemons, 1, undefined, jetstream)).url;
}

async function manage(url: string) {
  const connection = await connect(natsOptions(url));
  onTestFinished(() => connection.close());
  return manageStreams(connection);
}

async function sizesInMib(manager: JetStreamManager) {
  const streams = await manager.streams.list().next();
  return Object.fromEntries(streams.map(({ config }) => [config.name, config.max_bytes / MIB]));
}

test('up fits its streams to the store of a 1 GB disk, and says so', async () => {
  const url = await natsWithStore('768MB');
  const up = await launch(['up'], { TIDEMARK_NATS_URL: url });
  await untilPrinted(up, 'Tidemark is running');
  expect(await sizesInMib(await manage(url))).toEqual({ TIDEMARK_LOG: 128, TIDEMARK_STATUS: 512 });
  expect(up.output()).toMatch(/warning: .* TIDEMARK_STATUS keeps 512 MiB/);
});

test('up says what is needed when no stream fits, even with its log off', async () => {
  const env = { TIDEMARK_NATS_URL: await natsWithStore('512KB'), TIDEMARK_LOG_LEVEL: 'silent' };
  const up = await launch(['up'], env);
  await untilPrinted(up, /warning: .*no room for the stream .* needs 32 MiB.*max_file_store/);
  expect((await stat(join(up.dir, 'tidemark.log')).catch(() => ({ size: 0 }))).size).toBe(0);
});

test.each([
  ['a store that they fit', 'max_file_store: 2GB', '', [1024, 128]],
  ['a store that the first would fill', 'max_file_store: 1GB', '', [512, 128]],
  ['the smallest store', 'max_file_store: 32MB', '', [16, 8]],
  ["an account's limit", '', 'max_file: 100MB', [64, 32]],
  [
    "an account's limit for a stream",
    '',
    'max_file: 2GB, disk_max_stream_bytes: 300MB',
    [256, 128],
  ],
])('both streams get room in %s', async (_case, server, account, [first, second]) => {
  const lines = [`jetstream { store_dir: data, ${server} }`];
  if (account)
    lines.push(`accounts { A { jetstream { ${account} }, users: [{ user: a, password: b }] } }`);
  const { url } = await startNats(daemons, 1, undefined, lines.join('\n'));
  const manager = await manage(account ? url.replace(/\/\/.*@/, '//a:b@') : url);
  for (const [name, mib] of Object.entries({ first: 1024, second: 128 })) {
    const definition = { name, num_replicas: 1, max_bytes: mib * MIB };
    await ensureStream(manager, definition, createLogger('silent'));
  }
  expect(await sizesInMib(manager)).toEqual({ first, second });
});

test('a NATS server without JetStream is named as that', async () => {
  const manager = await manage((await startNats(daemons, 1, undefined, '')).url);
  const definition = { name: 'any', num_replicas: 1, max_bytes: MIB };
  await expect(ensureStream(manager, definition, createLogger('silent'))).rejects.toThrow(
    'JetStream is not running',
  );
});

test('up outlives a log that cannot grow, and logs again when it can', async () => {
  // Past this size of file a write fails, as it does on a full disk.
  const up = await launch(['up'], {}, 'ulimit -f 8; exec "$@"');
  await untilPrinted(up, 'Tidemark is running');
  for (let count = 0; count < 50; count++) expect(await up.statusOf('/v1/orgs')).toBe(401);
  await untilPrinted(up, 'cannot write the log');
  expect(up.output().match(/cannot write the log/g)).toHaveLength(1);
  expect(await up.statusOf('/readyz')).toBe(200);

  const logPath = join(up.dir, 'tidemark.log');
  await truncate(logPath);
  await up.statusOf('/v1/orgs');
  await untilPrinted(up, /Lines dropped: \d+/);
  const [line] = (await readFile(logPath, 'utf8')).trim().split('\n');
  expect(JSON.parse(line)).toMatchObject({ msg: 'request' });
});

test.runIf(process.platform === 'linux')(
  'serve outlives a full disk under all its output',
  async () => {
    const config = await launch(['serve', 'config'], {}, 'exec "$@" >/dev/full 2>&1');
    await whileRunning(config, async () => expect(await config.statusOf('/readyz')).toBe(200));
    expect(await config.statusOf('/v1/orgs')).toBe(401);
    expect(await config.stop()).toMatchObject({ code: 0 });
  },
);

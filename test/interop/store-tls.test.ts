import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import type { ServiceName } from '@tidemark/contracts';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Certificates, makeCertificates } from '../operations/support/certificates.ts';
import { Daemons } from '../operations/support/daemons.ts';
import { launchService } from '../operations/support/service.ts';
import { PASSWORD, startNats, startPostgres, startRedis } from '../operations/support/stores.ts';
import { eventually, runCommand, whileRunning } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';

const daemons = new Daemons();
let stack: Stack;
let env: Record<string, string>;
let primaryUrl: string;

beforeAll(async () => {
  const tls = makeCertificates(await daemons.folder());
  const [databaseUrl, nats, redis] = await Promise.all([
    startPostgres(daemons, tls),
    startNats(daemons, 1, tls),
    startRedis(daemons, { servers: 1, sentinels: 1 }, tls),
  ]);
  primaryUrl = redis.primaryUrl;
  env = {
    TIDEMARK_DATABASE_URL: databaseUrl,
    TIDEMARK_REDIS_URL: redis.sentinelUrl,
    TIDEMARK_NATS_URL: nats.url,
    NODE_EXTRA_CA_CERTS: tls.ca,
  };
  const servers = { databaseUrl, redisUrl: redis.sentinelUrl, natsUrl: nats.url };
  stack = await startStack({ servers, env });
  daemons.onStop(stack.stop);
});
afterAll(() => daemons.stop());

/** The service says why for each store, stays unready, and logs no password. */
async function expectRefusal(name: ServiceName, changes: object, ...reasons: RegExp[]) {
  const service = await launchService(name, { ...env, ...changes });
  for (const reason of reasons) await eventually(() => expect(service.output()).toMatch(reason));
  expect(await service.readiness()).toBe(503);
  for (const secret of [PASSWORD, encodeURIComponent(PASSWORD), 'not-the-password']) {
    expect(service.output()).not.toContain(secret);
  }
}

test('a change converges over stores that take only TLS and a password', async () => {
  const { node, zone } = await setScene(stack);
  await zone.change();
  await node.sync({ expectNews: true });
  expect(await zone.propagation()).toMatchObject({ version: 2, propagated: true });
});

test('Redis takes TLS without Sentinel too', async () => {
  const gateway = await launchService('poll-gateway', { ...env, TIDEMARK_REDIS_URL: primaryUrl });
  await gateway.ready();
});

/** Ends TLS in front of a server, as a hosted Redis does, and notes the name that each client sent. */
async function startTlsFront(tls: Certificates, url: string) {
  const names = new Set<unknown>();
  const keys = { cert: readFileSync(tls.cert), key: readFileSync(tls.key) };
  const server = createServer(keys, (socket) => {
    names.add(socket.servername);
    pipeline(socket, connect(Number(new URL(url).port), '127.0.0.1'), socket, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  daemons.onStop(() => server.close());
  return { names, port: (server.address() as AddressInfo).port };
}

test('Redis and its sentinels are each sent their own name, but no IP address', async () => {
  const tls = makeCertificates(await daemons.folder(), 'DNS:localhost,IP:127.0.0.1');
  const plain = await startRedis(daemons, { servers: 1, sentinels: 1 });
  const [named, numbered, primary] = await Promise.all(
    [1, 2, 3].map(() => startTlsFront(tls, plain.primaryUrl)),
  );
  const [namedSentinel, numberedSentinel] = await Promise.all(
    [1, 2].map(() => startTlsFront(tls, plain.sentinelUrl)),
  );
  const sentinel = new Redis({
    port: Number(new URL(plain.sentinelUrl).port),
    password: PASSWORD,
    host: '127.0.0.1',
  });
  await sentinel.call('SENTINEL', 'CONFIG', 'SET', 'resolve-hostnames', 'yes');
  await sentinel.call('SENTINEL', 'CONFIG', 'SET', 'announce-hostnames', 'yes');
  await sentinel.call('SENTINEL', 'MONITOR', 'fronted', 'localhost', primary.port, 1);
  sentinel.disconnect();

  const login = `:${encodeURIComponent(PASSWORD)}@`;
  const sentinels = `localhost:${namedSentinel.port},127.0.0.1:${numberedSentinel.port}`;
  const urls = [
    `rediss://${login}localhost:${named.port}`,
    `rediss://${login}127.0.0.1:${numbered.port}`,
    `rediss+sentinel://${login}${sentinels}/fronted`,
  ];
  const common = { ...env, NODE_EXTRA_CA_CERTS: tls.ca };
  await Promise.all(
    urls.map((url) => launchService('poll-gateway', { ...common, TIDEMARK_REDIS_URL: url })),
  );
  const fronts = [named, numbered, primary, namedSentinel, numberedSentinel];
  await eventually(() => expect(fronts.every(({ names }) => names.size > 0)).toBe(true));
  expect(fronts.flatMap(({ names }) => [...names])).toEqual([
    'localhost',
    false,
    'localhost',
    'localhost',
    false,
  ]);
});

test('a certificate from another authority is refused for every store', async () => {
  const other = { NODE_EXTRA_CA_CERTS: makeCertificates(await daemons.folder()).ca };
  const direct = { ...other, TIDEMARK_REDIS_URL: primaryUrl };
  const redis = /certificate.*cannot connect to Redis/;
  await Promise.all([
    expectRefusal('config', other, /certificate.*cannot use the database/),
    expectRefusal('poll-gateway', other, redis, /certificate.*cannot connect to NATS/),
    expectRefusal('poll-gateway', direct, redis),
  ]);
});

test('a certificate for another name is refused', async () => {
  const tls = makeCertificates(await daemons.folder(), 'DNS:localhost');
  const [databaseUrl, nats, redis] = await Promise.all([
    startPostgres(daemons, tls),
    startNats(daemons, 1, tls),
    startRedis(daemons, { servers: 1, sentinels: 1 }, tls),
  ]);
  const misnamed = {
    TIDEMARK_DATABASE_URL: databaseUrl,
    TIDEMARK_REDIS_URL: redis.sentinelUrl,
    TIDEMARK_NATS_URL: nats.url,
    NODE_EXTRA_CA_CERTS: tls.ca,
  };
  const [admin] = await Promise.all([
    runCommand(['admin', 'token'], misnamed),
    expectRefusal(
      'poll-gateway',
      misnamed,
      /altnames.*connect to Redis/,
      /altnames.*connect to NATS/,
    ),
  ]);
  expect(admin).toMatchObject({ code: 1, stderr: expect.stringContaining('altnames') });
});

test('a handshake that is given up does not end the process', async () => {
  const tls = makeCertificates(await daemons.folder());
  const { sentinels, sentinelUrl } = await startRedis(daemons, { servers: 1, sentinels: 1 }, tls);
  const [sentinel] = sentinels;
  sentinel.child.kill('SIGSTOP');
  const gateway = await launchService('poll-gateway', { ...env, TIDEMARK_REDIS_URL: sentinelUrl });
  await eventually(() => expect(gateway.output()).toContain('Command timed out'));

  // The gateway then reads a bad certificate and an alert at once: two errors on one socket.
  gateway.child.kill('SIGSTOP');
  sentinel.child.kill('SIGCONT');
  // The sentinel answers this after the connections that were already waiting.
  const later = new Redis(sentinelUrl.replace('+sentinel', '').replace('/tidemark', ''), {
    tls: { ca: readFileSync(tls.ca) },
    enableReadyCheck: false,
  });
  await later.ping().finally(() => later.disconnect());
  gateway.child.kill('SIGCONT');
  await whileRunning(gateway, () => expect(gateway.output()).toContain('certificate'));
  expect(await gateway.readiness()).toBe(503);
});

test('a wrong password is refused by every store', async () => {
  const spoil = ([name, url]: string[]) => [name, url.replace(/:[^:]*@/, ':not-the-password@')];
  const wrong = Object.fromEntries(Object.entries(env).map(spoil));
  await Promise.all([
    expectRefusal('config', wrong, /password authentication failed/),
    expectRefusal('poll-gateway', wrong, /WRONGPASS/, /Authorization Violation/),
  ]);
});

test('tls:// does not fall back to a NATS server without TLS', async () => {
  const { url } = await startNats(daemons, 1);
  const plain = { TIDEMARK_NATS_URL: url.replace('nats:', 'tls:') };
  await expectRefusal('poll-gateway', plain, /tls.*cannot connect to NATS/i);
});

import { natsOptions } from '@tidemark/contracts';
import { sendFailure, sendRequest } from '@tidemark/rpc';
import {
  connectRedis,
  createLogger,
  type LogLine,
  redisFailure,
  unavailable,
} from '@tidemark/runtime';
import { Redis } from 'ioredis';
import { connect } from 'nats';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { startTestServers, type TestServers } from '../support/servers.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { Daemons } from './support/daemons.ts';
import { launchService } from './support/service.ts';
import { startRedis } from './support/stores.ts';

const daemons = new Daemons();
let servers: TestServers;
let stack: Stack;
/** The stack's Redis, and one that tests may break. */
let admin: Redis;
let spare: Redis;

function connectAdmin(url: string) {
  const redis = new Redis(url);
  daemons.onStop(() => redis.disconnect());
  return redis;
}

/** Returns the URL of a user with every key and command, less `rules`, and no channel. */
async function addUser(redis: Redis, name: string, ...rules: string[]) {
  await redis.acl('SETUSER', name, 'on', '>secret', '~*', 'resetchannels', '+@all', ...rules);
  return `redis://${name}:secret@${redis.options.host}:${redis.options.port}`;
}

beforeAll(async () => {
  servers = await startTestServers();
  daemons.onStop(servers.stop);
  admin = connectAdmin(servers.redisUrl);
  spare = connectAdmin((await startRedis(daemons, { servers: 1, sentinels: 0 })).primaryUrl);
  await admin.config('SET', 'maxmemory-policy', 'allkeys-lru');
  stack = await startStack({
    servers: { ...servers, redisUrl: await addUser(admin, 'no-channels') },
    env: { TIDEMARK_POLL_INTERVAL: '10m', TIDEMARK_OFFLINE_AFTER: '20m' },
  });
  daemons.onStop(stack.stop);
});
afterAll(() => daemons.stop());

const terminal = () => stack.services.config.process.output();

test('works under a Redis user without channel rights', async () => {
  const { node, zone } = await setScene(stack);
  const version = await zone.change();
  expect(await zone.propagation()).toMatchObject({ version, propagated: false });
  const waiting = zone.propagation(`version=${version}&wait=60`);
  await node.sync({ expectNews: true });
  expect(node.zones.get(zone.id)).toMatchObject({ version });
  expect(await waiting).toMatchObject({ version, propagated: true });
});

test('up shows each warning about its settings once', () => {
  expect(terminal().match(/^warning: Redis has maxmemory-policy allkeys-lru/gm)).toHaveLength(1);
  expect(terminal().match(/^warning: TIDEMARK_OFFLINE_AFTER \(1200s\)/gm)).toHaveLength(1);
});

test('serve logs those warnings, and the cause of many 503s once', async () => {
  const service = await launchService('propagation', {
    TIDEMARK_REDIS_URL: stack.redisUrl,
    TIDEMARK_NATS_URL: servers.natsUrl.replace(/\/\/(.*@)?/, '//nobody:wrong@'),
    TIDEMARK_OFFLINE_AFTER: '89s',
  });
  const logged = (text: string) =>
    service
      .output()
      .split('\n')
      .filter((line) => line.includes(text));
  await eventually(() => expect(logged('NATS refused the user or password')).not.toEqual([]));
  for (let count = 0; count < 20; count++) {
    const headers = { authorization: `Bearer ${stack.operatorToken}` };
    expect((await fetch(`${service.url}/v1/fleet`, { headers })).status).toBe(503);
  }
  await eventually(() => expect(logged('"status":503')).toHaveLength(20));
  expect(logged('answering 503')).toEqual([expect.stringContaining('still loading')]);
  await eventually(() => expect(logged('maxmemory-policy')).toHaveLength(1));
  expect(logged('TIDEMARK_OFFLINE_AFTER')).toHaveLength(1);
});

test("Redis's own words for a refused poll reach the log, and not the node", async () => {
  const { node } = await setScene(stack);
  await addUser(admin, 'no-channels', '-@scripting');
  onTestFinished(async () => void (await addUser(admin, 'no-channels')));
  const { status, body } = await node.poll();
  expect(status).toBe(503);
  expect(body.detail).not.toContain('eval');
  await eventually(() => expect(terminal()).toMatch(/answering 503: .*NOPERM.*eval/));
});

test.each([
  ['-info', 1],
  ['-config', 1],
  ['-info -config', 0],
])('a user with %s connects, and gets %i eviction warnings', async (rules, count) => {
  await spare.config('SET', 'maxmemory-policy', 'volatile-lru');
  onTestFinished(async () => void (await spare.config('SET', 'maxmemory-policy', 'noeviction')));
  const warnings: LogLine[] = [];
  const logger = createLogger('silent', undefined, (line) => warnings.push(line));
  const redis = connectRedis(await addUser(spare, 'limited', ...rules.split(' ')), logger);
  onTestFinished(() => redis.disconnect());
  await eventually(() => redis.ping());
  await eventually(() =>
    expect(warnings.filter(({ msg }) => msg.includes('volatile-lru'))).toHaveLength(count),
  );
});

test('a failed Redis command is named as what it is', async () => {
  const user = connectAdmin(await addUser(spare, 'no-hashes', '-hset'));
  const failureOf = (redis: Redis, call: string) =>
    redis
      .eval(`return redis.call(${call})`, 1, 'text')
      .then(String, (error) => redisFailure(error).message);
  const write = "'SET', KEYS[1], 'x'";
  await spare.set('text', 'x');
  expect(await failureOf(spare, "'HSET', KEYS[1], 'a', 'b'")).toContain('WRONGTYPE');
  expect(await failureOf(user, "'HSET', KEYS[1], 'a', 'b'")).toContain('NOPERM');
  expect(await failureOf(spare, "'NO-SUCH-COMMAND'")).toContain('answered with an error');
  await spare.config('SET', 'maxmemory', '1');
  expect(await failureOf(spare, write)).toContain('out of memory');
  await spare.config('SET', 'maxmemory', '0', 'min-replicas-to-write', '1');
  expect(await failureOf(spare, write)).toContain('too few replicas');
  user.disconnect();
  expect(await failureOf(user, write)).toContain('no connection');
});

test("config's failure reaches the asker as config would word it", async () => {
  const connection = await connect(natsOptions(servers.natsUrl));
  onTestFinished(() => connection.close());
  const errors = [unavailable('The database is being restored.'), new Error('a secret')];
  connection.subscribe('failing', {
    callback: (_error, message) => sendFailure(message, errors.shift()),
  });
  const ask = () =>
    sendRequest(connection, 'failing', '', { askAgainMs: 30_000, giveUpMs: 30_000 });
  await expect(ask()).rejects.toThrow('The database is being restored.');
  await expect(ask()).rejects.toThrow('The service behind failing failed; see its log.');
});

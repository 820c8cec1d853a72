import { once } from 'node:events';
import { get } from 'node:http';
import { ReportWriter } from '@tidemark/reports';
import { connectRedis, createLogger, readSettings } from '@tidemark/runtime';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Database } from '../../services/config/src/database/database.ts';
import { eventually } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { launchService } from './support/service.ts';

const OVERLOADED = {
  code: 'unavailable',
  retryAfterSeconds: 1,
  message: expect.stringContaining('overloaded'),
};
const logger = createLogger('silent');
let stack: Stack;

beforeAll(async () => {
  stack = await startStack({
    env: {
      TIDEMARK_HELD_POLLS_PER_NODE: '2',
      TIDEMARK_WAITS_PER_TOKEN: '2',
      NODE_OPTIONS: `--import ${new URL('support/skip-time.mjs', import.meta.url)}`,
    },
  });
});
afterAll(() => stack.stop());

function expectTooMany(answer: { status: number; headers: Headers }) {
  expect(answer.status).toBe(429);
  expect(Number(answer.headers.get('retry-after'))).toBeGreaterThanOrEqual(1);
}

async function startConfigWith(settings: NodeJS.ProcessEnv) {
  const stores = { TIDEMARK_DATABASE_URL: stack.databaseUrl, TIDEMARK_NATS_URL: stack.natsUrl };
  const config = await launchService('config', { ...stores, ...settings });
  await config.ready();
  return (token: string, headers = {}) =>
    fetch(`${config.url}/v1/whoami`, { headers: { authorization: `Bearer ${token}`, ...headers } });
}

test('requests a second, per token', async () => {
  const ask = await startConfigWith({ TIDEMARK_REQUESTS_PER_SECOND: '1' });
  await eventually(async () => {
    await ask(stack.token);
    expectTooMany(await ask(stack.token));
  });
  expect((await ask(stack.operatorToken)).status).toBe(200);
  await eventually(async () => expect((await ask(stack.token)).status).toBe(200));
});

test('failed sign-ins a minute, per address, while good tokens pass', async () => {
  const ask = await startConfigWith({
    TIDEMARK_FAILED_SIGN_INS_PER_MINUTE: '2',
    TIDEMARK_TRUSTED_PROXIES: '127.0.0.1',
  });
  const from = (address: string) => ({ 'x-forwarded-for': address });
  for (const guess of ['a', 'b']) expect((await ask(guess, from('192.0.2.1'))).status).toBe(401);
  expectTooMany(await ask('c', from('192.0.2.1')));
  expect((await ask(stack.token, from('192.0.2.1'))).status).toBe(200);
  expect((await ask('c', from('192.0.2.2'))).status).toBe(401);
});

test('held polls, per node', async () => {
  const { node, zone } = await setScene(stack);
  const polls = [1, 2, 3].map(() => node.poll({ wait: 30 }));
  expectTooMany(await Promise.race(polls));
  await zone.change();
  expect((await Promise.all(polls)).map(({ status }) => status).sort()).toEqual([200, 200, 429]);
});

test('held answers, per token, and for a minute at most', async () => {
  const { zone } = await setScene(stack);
  const waits = [1, 2, 3].map(() =>
    stack.request('GET', `${zone.path}/propagation?version=2&wait=1h`),
  );
  expectTooMany(await Promise.race(waits));
  expect((await zone.propagation()).propagated).toBe(true);

  stack.services.propagation.process.child.kill('SIGUSR2');
  const verdicts = (await Promise.all(waits)).map(({ body }) => body.propagated);
  expect(verdicts.sort()).toEqual([false, false, undefined]);
});

test('a stream that is not read is dropped, and one that is read is not', {
  timeout: 300_000,
}, async () => {
  const { nodes, zone } = await setScene(stack, 20);
  // Six bytes a character in JSON, so that a few events fill the kernel's buffers.
  const reason = '\u0001'.repeat(1000);
  const rejected = [{ zone_id: zone.id, version: 1, serving_version: null, reason }];
  for (const node of nodes) await node.poll({ rejected, error: reason });

  async function openStream() {
    const headers = { authorization: `Bearer ${stack.operatorToken}` };
    const [stream] = await once(
      get(`${stack.url}${zone.path}/propagation/events`, { headers }),
      'response',
    );
    onTestFinished(() => void stream.destroy());
    return stream.on('error', () => {});
  }
  const [unread, read] = [await openStream(), (await openStream()).resume()];
  expect((await openStream()).statusCode).toBe(429);

  await eventually(async () => {
    await zone.change();
    expect((await openStream()).resume().statusCode).toBe(200);
  }, 240_000);
  await eventually(() => expect(unread.resume().destroyed).toBe(true));
  expect([unread.complete, read.destroyed]).toEqual([false, false]);
});

// Queues fill within one turn of the event loop here, which no HTTP client can promise.
test('queries past 2,000 waiting for Postgres are shed until the queue has gone', async () => {
  const database = new Database(stack.databaseUrl, { size: 1, queryTimeoutMs: 30_000 }, logger);
  onTestFinished(() => database.close());
  await database.rows('SELECT 1');
  const queued = Array.from({ length: 2000 }, () => database.rows('SELECT 1'));
  const settled = Promise.allSettled(queued);
  await expect(database.rows('SELECT 1')).rejects.toMatchObject(OVERLOADED);
  expect((await settled)[0].status).toBe('fulfilled');
  expect(await database.rows('SELECT 1 AS one')).toEqual([{ one: 1 }]);
});

test('polls past 100,000 waiting for Redis are shed', async () => {
  const redis = connectRedis(stack.redisUrl, logger);
  await once(redis, 'ready');
  const writer = new ReportWriter(redis, readSettings({}));
  const record = () => writer.record('node', { applied: null }, { applied: 0, after: 0 });
  const batches = new Set(Array.from({ length: 100_000 }, record));
  expect(record).toThrow(expect.objectContaining(OVERLOADED));
  redis.disconnect();
  await Promise.allSettled(batches);
});

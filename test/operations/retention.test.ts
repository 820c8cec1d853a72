import { natsOptions, STATUS_STREAM } from '@tidemark/contracts';
import { LOG_STREAM } from '@tidemark/rpc';
import { REDIS_KEYS } from '@tidemark/runtime';
import { Redis } from 'ioredis';
import { connect, nanos } from 'nats';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { addZone, setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';

const DAY_MS = 86_400_000;
const MIB = 1024 * 1024;
let stack: Stack;
let redis: Redis;

beforeAll(async () => {
  stack = await startStack({
    env: {
      TIDEMARK_LOG_WINDOW: '10',
      TIDEMARK_VERSIONS_KEPT: '3',
      TIDEMARK_CONFIRMATIONS_KEPT: '5',
    },
  });
  redis = new Redis(stack.redisUrl);
});
afterAll(async () => {
  redis.disconnect();
  await stack.stop();
});

const sql = (text: string) => query(stack.databaseUrl, text);
const count = async (rows: string) => (await sql(`SELECT 1 FROM ${rows}`)).length;

test('Postgres and Redis keep what is stated, and no more', async () => {
  const { node, zone } = await setScene(stack);
  const [old, recent] = [
    await addZone(stack, 'old.test', []),
    await addZone(stack, 'recent.test', []),
  ];
  for (const [deleted, days] of [
    [old, 91],
    [recent, 89],
  ] as const) {
    await deleted.change();
    await deleted.delete();
    await sql(
      `UPDATE zones SET updated_at = now() - interval '${days} days' WHERE id = '${deleted.id}'`,
    );
  }
  for (const hours of [23, 25]) {
    await stack.request('PATCH', zone.path, {
      body: {},
      headers: { 'idempotency-key': `aged-${hours}` },
    });
    await sql(
      `UPDATE idempotency_keys SET created_at = now() - interval '${hours} hours' WHERE key = 'aged-${hours}'`,
    );
  }
  for (let changes = 0; changes < 20; changes++) {
    await zone.change();
    await node.sync();
  }
  // Config prunes when it starts, and then once a minute.
  await stack.services.config.stop();
  await stack.services.config.start();
  await eventually(async () => expect(await count(`zones WHERE id = '${old.id}'`)).toBe(0));

  // The window, and the entry that gives the zone's state at its start.
  expect(await count(`log WHERE subject_id = '${zone.id}'`)).toBe(11);
  expect(await count(`zone_versions WHERE zone_id = '${zone.id}'`)).toBe(3);
  // One more, for the diff of the oldest version.
  expect(await count(`record_sets WHERE zone_id = '${zone.id}'`)).toBe(4);
  expect(await count(`zone_versions WHERE zone_id = '${recent.id}'`)).toBe(3);
  expect(await count(`log WHERE subject_id = '${old.id}'`)).toBe(1);
  expect(await old.propagation()).toMatchObject({ deleted: true, propagated: true });
  expect(await sql("SELECT key FROM idempotency_keys WHERE key LIKE 'aged-%'")).toEqual([
    { key: 'aged-23' },
  ]);
  expect(await redis.xlen(REDIS_KEYS.confirmations)).toBe(5);
  expect(Object.values(REDIS_KEYS)).toEqual(expect.arrayContaining(await redis.keys('*')));
});

test("a deleted node's report leaves Redis", async () => {
  const { nodes } = await setScene(stack, 2);
  const params = { node: nodes[0].id };
  await stack.operator.call('revokeNode', { params });
  await stack.operator.call('deleteNode', { params });
  const traces = (id: string) =>
    Promise.all([
      redis.hget(REDIS_KEYS.reports, id),
      redis.hget(REDIS_KEYS.heartbeats, id),
      redis.zscore(REDIS_KEYS.polls, id),
    ]);
  await stack.startReplica('propagation');
  await eventually(async () => expect(await traces(nodes[0].id)).toEqual([null, null, null]));
  expect(await traces(nodes[1].id)).not.toContain(null);
});

test('both streams are made with limits', async () => {
  const connection = await connect(natsOptions(stack.natsUrl));
  onTestFinished(() => connection.close());
  const { streams } = await connection.jetstreamManager();
  expect((await streams.info(LOG_STREAM)).config).toMatchObject({
    max_msgs: 100_000,
    max_bytes: 128 * MIB,
    max_age: nanos(DAY_MS),
  });
  expect((await streams.info(STATUS_STREAM)).config).toMatchObject({
    max_bytes: 1024 * MIB,
    max_age: nanos(7 * DAY_MS),
  });
});

import { randomUUID } from 'node:crypto';
import { NOTHING_READ, ReportReader, ReportWriter } from '@tidemark/reports';
import { REDIS_KEYS, readSettings } from '@tidemark/runtime';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { startTestServers, type TestServers } from '../support/servers.ts';

let servers: TestServers;
let redis: Redis;

beforeAll(async () => {
  servers = await startTestServers();
  redis = new Redis(servers.redisUrl);
});
beforeEach(async () => {
  await redis.flushall();
});
afterAll(async () => {
  redis?.disconnect();
  await servers?.stop();
});

function open(env = {}) {
  const writer = new ReportWriter(redis, readSettings(env));
  const report = (nodeId: string, revision: number, rest = {}) =>
    writer.record(
      nodeId,
      { applied: `c1.${revision}.${'0'.repeat(16)}.default`, ...rest },
      { applied: revision, after: revision },
    );
  return { report, reader: new ReportReader(redis) };
}

const fleetOf = (length: number) => Array.from({ length }, () => randomUUID());
const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_unused, place) => first + place);

test('a reader gets every poll and confirmation once, over several pages of batches', async () => {
  const { report, reader } = open();
  const nodes = fleetOf(5300);
  await Promise.all(nodes.map((id, place) => report(id, 1 + (place % 3))));

  const first = await reader.readSince(NOTHING_READ);
  expect(first.update.polls).toHaveLength(nodes.length);
  expect(new Map(first.update.polls.map((p) => [p.nodeId, p.report.applied.revision]))).toEqual(
    new Map(nodes.map((id, place) => [id, 1 + (place % 3)])),
  );
  expect(first.update.confirmations.map((c) => c.nodeId)).toEqual(nodes);
  expect(first.update.confirmations.map((c) => c.sequence)).toEqual(range(1, nodes.length));

  await Promise.all([report(nodes[0], 1), report(nodes[1], 9)]);
  const { update, position } = await reader.readSince(first.position);
  expect(new Map(update.polls.map((p) => [p.nodeId, p.report?.applied.revision]))).toEqual(
    new Map([
      [nodes[0], undefined],
      [nodes[1], 9],
    ]),
  );
  expect(update.confirmations).toMatchObject([
    { nodeId: nodes[1], sequence: 5301, before: { revision: 2 }, after: { revision: 9 } },
  ]);
  expect((await reader.readSince(position)).update).toMatchObject({ polls: [], confirmations: [] });
});

test('only the batches with the newest confirmations are kept', async () => {
  const { report, reader } = open({ TIDEMARK_CONFIRMATIONS_KEPT: '15' });
  const nodes = fleetOf(10);
  for (const revision of range(1, 300)) await Promise.all(nodes.map((id) => report(id, revision)));

  const { update } = await reader.readSince(NOTHING_READ);
  expect(update.oldestSequence).toBe(2986);
  expect(update.confirmations.map((c) => c.sequence)).toEqual(range(2981, 3000));
});

test('a reader goes on past confirmations that were deleted', async () => {
  const { report, reader } = open();
  const nodes = fleetOf(2500);
  await Promise.all(nodes.map((id) => report(id, 1)));
  await redis.del(REDIS_KEYS.confirmations);
  const { update, position } = await reader.readSince(NOTHING_READ);
  expect([update.polls.length, update.confirmations.length]).toEqual([2500, 0]);

  await report(nodes[0], 2);
  expect((await reader.readSince(position)).update.confirmations).toMatchObject([
    { sequence: 2501 },
  ]);
});

test("one node's text cannot spill into another's report", async () => {
  const { report, reader } = open();
  const [awkward, other] = fleetOf(2);
  const text = ` a\n${other} b 1 0\r\t\u2028\u00a0\0é%`;
  const rejection = { zone_id: text, version: 2, serving_version: null, reason: text };
  await Promise.all([
    report(awkward, 1, { boot_id: text, seq: 2, agent_version: text, rejected: [rejection] }),
    report(awkward, 5, { boot_id: text, seq: 1 }),
    report(awkward, 2, { boot_id: text, seq: 3, error: text }),
    report(other, 3),
  ]);

  const { update } = await reader.readSince(NOTHING_READ);
  const reportOf = (id: string) => update.polls.find(({ nodeId }) => nodeId === id).report;
  expect(reportOf(awkward)).toMatchObject({ applied: { revision: 2 }, error: text });
  expect(reportOf(other)).toMatchObject({ applied: { revision: 3 }, error: null });
  expect(update.confirmations).toMatchObject([
    { nodeId: awkward, after: { revision: 1 }, ended: [] },
    { nodeId: awkward, after: { revision: 2 }, ended: [{ zone_id: text, version: 2 }] },
    { nodeId: other, after: { revision: 3 } },
  ]);
});

test('a reader notices a second restart from the same copy, whose gap has the same clock', async () => {
  const { report, reader } = open();
  await report(randomUUID(), 1);
  await redis.hset(REDIS_KEYS.recording, { gap_at: 1000, gap_clock: 1 });
  const { position } = await reader.readSince(NOTHING_READ);

  await redis.hset(REDIS_KEYS.recording, { gap_at: 2000 });
  expect((await reader.readSince(position)).isFullRead).toBe(true);
});

import { EventEmitter } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { formatCursor, statusRowsOf } from '@tidemark/core';
import { startEmbeddedServers } from '@tidemark/embedded';
import { ReportWriter, readSettings } from '@tidemark/runtime';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { View } from '../../services/propagation/src/view.ts';
import { Simulation, TIMING } from './model/simulation.ts';

let dataDir: string;
let servers: { redis: { url: string }; stop(): Promise<void> };
let redis: Redis;

beforeAll(async () => {
  dataDir = await mkdtemp(join(tmpdir(), 'tidemark-read-order-'));
  servers = await startEmbeddedServers({ dataDir, only: ['redis'], durable: false });
  redis = new Redis(servers.redis.url);
});
afterAll(async () => {
  redis?.disconnect();
  await servers?.stop();
  await rm(dataDir, { recursive: true, force: true });
});

/** A view over the real Redis, with a log whose timing the test decides. Two nodes lack a zone. */
async function setUp() {
  await redis.flushall();
  const log = new Simulation();
  log.nowMs = Date.now() + 60_000;
  const writer = new ReportWriter(redis, readSettings({}));
  for (const id of ['offered', 'absent']) log.changeNode(id, 'default');
  const { revision } = log.index.head;
  const applied = formatCursor({ ...log.index.head, pool: 'default' });
  for (const id of ['offered', 'absent']) {
    await writer.record(id, { applied }, { applied: revision, after: revision });
  }
  log.changeZone('a.test', ['default']);

  const follower = Object.assign(new EventEmitter(), {
    index: log.index,
    isLoaded: true,
    sync: async () => {},
  });
  const view = new View(follower as never, redis, TIMING);
  await view.refresh();

  async function offerAndDelete() {
    await writer.recordOffer('offered', log.index.head.revision);
    log.changeZone('a.test', [], true);
    follower.emit('entry', log.zone('a.test'));
  }
  const retiring = () =>
    statusRowsOf(view.evidence(), log.zone('a.test')).map(({ node }) => node.id);
  return { view, follower, offerAndDelete, retiring };
}

test('a deletion that the head brings after Redis was read is judged on a new read', async () => {
  const { view, follower, offerAndDelete, retiring } = await setUp();
  follower.sync = async () => {
    // The view's read is then ahead of the offer on the same connection.
    await nextTurn();
    await offerAndDelete();
  };
  await view.refresh();
  expect(retiring()).toEqual(['offered']);
});

test('one that comes after the refresh rules out no node until Redis is read again', async () => {
  const { view, offerAndDelete, retiring } = await setUp();
  await offerAndDelete();
  expect(retiring()).toEqual(['absent', 'offered']);
  await view.refresh();
  expect(retiring()).toEqual(['offered']);
});

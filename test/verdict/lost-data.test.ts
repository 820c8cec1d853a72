import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REDIS_KEYS } from '@tidemark/runtime';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { start } from '../cli/run.ts';
import { dumpPostgres } from '../support/dump.ts';
import { type EmbeddedServers, startEmbeddedServers } from '../support/embedded.ts';
import { query, withRedis } from '../support/embedded-clients.ts';
import { eventually } from '../support/processes.ts';
import { startProxy, type TcpProxy } from '../support/proxy.ts';
import { addZone, setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { startStandby } from '../support/standby.ts';

const LOG_WINDOW = 30;

let dataDir: string;
let stores: EmbeddedServers;
let postgresLink: TcpProxy;
let stack: Stack;

beforeAll(async () => {
  dataDir = await mkdtemp(join(tmpdir(), 'tidemark-lost-data-'));
  stores = await startEmbeddedServers({ dataDir, durable: false });
  postgresLink = await startProxy(stores.postgres.url);
  stack = await startStack({
    separate: true,
    servers: {
      databaseUrl: postgresLink.url,
      redisUrl: stores.redis.url,
      natsUrl: stores.nats.url,
    },
    env: { TIDEMARK_LOG_WINDOW: String(LOG_WINDOW) },
  });
});
// After a loss, any node that is left over may hold the next test's zone.
afterEach(async () => {
  for await (const { id } of stack.operator.list('listNodes')) {
    await stack.operator.call('revokeNode', { params: { node: id } });
    await stack.operator.call('deleteNode', { params: { node: id } });
  }
});
afterAll(async () => {
  await stack?.stop();
  postgresLink?.close();
  await stores?.stop();
  await rm(dataDir, { recursive: true, force: true });
});

const ctl = (args: string) => start(`ctl ${args}`, { env: stack.ctlEnv });
const flushRedis = () => withRedis(stack.redisUrl, (redis) => redis.flushall());

/** So that it has no reports in memory. */
async function restartPropagation() {
  await stack.services.propagation.stop();
  await stack.services.propagation.start();
}

/** The first answer counts: only a 503 is asked again. */
async function expectRetiringUntilItConfirms(zone, node) {
  expect(await eventually(() => zone.propagation())).toMatchObject({
    propagated: false,
    nodes: [{ name: node.name, status: 'retiring' }],
  });
  await eventually(async () => {
    await node.sync();
    expect(await zone.propagation()).toMatchObject({ outcome: 'done', nodes: [] });
  });
  expect(node.zones.has(zone.id)).toBe(false);
}

test('a wait does not take another version 2 for the one that a restore undid', async () => {
  const { node, zone } = await setScene(stack);
  const restore = await dumpPostgres(stores.postgres.url, dataDir);
  const waiting = ctl(`records set ${zone.name} www/A content=192.0.2.1 --yes --wait`);
  await waiting.printed('Waiting up to');
  waiting.child.kill('SIGSTOP');
  await restore();
  expect(await zone.change()).toBe(2);
  await eventually(async () => {
    await node.sync();
    expect(await zone.propagation()).toMatchObject({ version: 2, propagated: true });
  });

  waiting.child.kill('SIGCONT');
  expect(await waiting.ended).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("not in the zone's history"),
  });
});

test('a wait for a zone that a restore took away exits 3', async () => {
  const { pool } = await setScene(stack);
  const restore = await dumpPostgres(stores.postgres.url, dataDir);
  const waiting = ctl(`zones create new.${pool}.test pools=${pool} --yes --wait`);
  await waiting.printed('Waiting up to');
  await restore();
  expect((await waiting.ended).code).toBe(3);
});

test('a change id is still known once its version has left the window', async () => {
  const { node, zone } = await setScene(stack);
  const { change_id: changeId } = await zone.propagation();
  for (let count = 0; count <= LOG_WINDOW; count++) await zone.change();
  await node.sync();
  expect((await zone.propagation(`change_id=${changeId}`)).outcome).toBe('done');
  expect((await zone.propagation(`change_id=${changeId}0`)).outcome).toBe('superseded');
});

test.for(['has confirmed', 'has not confirmed', 'has lost its report'])(
  'a node that holds a zone through an undone pool change, and %s, is retiring',
  async (state) => {
    const { node, zone, pool } = await setScene(stack);
    const other = await setScene(stack);
    const restore = await dumpPostgres(stores.postgres.url, dataDir);
    await zone.setPools([pool, other.pool]);
    await (state === 'has not confirmed' ? other.node.fetch() : other.node.sync());
    await restore();
    if (state === 'has lost its report') await flushRedis();

    await zone.delete();
    await eventually(async () => {
      await node.sync();
      expect(await zone.row(node)).toBeUndefined();
    });
    await expectRetiringUntilItConfirms(zone, other.node);
  },
);

test('a node that was sent a zone at a revision that a restore undid is retiring', async () => {
  const { node, pool } = await setScene(stack);
  const other = await setScene(stack);
  const zone = await addZone(stack, `sent.${pool}.test`, [pool]);
  const restore = await dumpPostgres(stores.postgres.url, dataDir);
  // So that the offer's revision is past the one at which the zone will leave the pool.
  for (let count = 0; count < 5; count++) await zone.change();
  await node.fetch();
  await restore();

  await zone.setPools([other.pool]);
  const { outcome } = await eventually(async () => {
    await other.node.sync();
    expect((await zone.row(other.node)).status).toBe('converged');
    return zone.propagation();
  });
  expect([outcome, (await zone.row(node))?.status]).toEqual(['waiting', 'retiring']);
});

/** Each returns the function that puts the copy back. */
const REDIS_COPIES = {
  async 'with a restart'() {
    const { redis } = stores;
    const copy = join(dataDir, 'redis-copy');
    await redis.pause();
    await cp(redis.storeDir, copy, { recursive: true });
    await redis.resume();
    return async () => {
      await redis.kill();
      await cp(copy, redis.storeDir, { recursive: true });
      await redis.start();
    };
  },
  async 'while it runs'() {
    const { recording, polls, heartbeats, reports, confirmations } = REDIS_KEYS;
    const keys = [recording, polls, heartbeats, reports, confirmations];
    const run = (commands) => withRedis(stack.redisUrl, (redis) => redis.multi(commands).exec());
    const dumps = await run(keys.map((key) => ['dumpBuffer', key]));
    return () => run(keys.map((key, place) => ['restore', key, 0, dumps[place][1], 'REPLACE']));
  },
};

test.for(Object.keys(REDIS_COPIES))('reports put back %s prove no absence', async (how) => {
  const { node, pool } = await setScene(stack);
  const putBack = await REDIS_COPIES[how]();
  const zone = await addZone(stack, `later.${pool}.test`, [pool]);
  await node.sync();
  await eventually(async () => expect((await zone.propagation()).propagated).toBe(true));
  await putBack();
  await restartPropagation();
  await zone.delete();
  await expectRetiringUntilItConfirms(zone, node);
});

test('reports put back vouch for no version until the node has polled again', async () => {
  const { node, zone } = await setScene(stack);
  const { lag_ms } = await zone.row(node);
  const putBack = await REDIS_COPIES['with a restart']();
  await node.poll({ applied: null, error: 'its server died' });
  await putBack();
  expect(await eventually(() => zone.propagation())).toMatchObject({
    propagated: false,
    nodes: [{ status: 'pending', applied_version: null }],
  });
  await eventually(async () => {
    await node.poll();
    expect(await zone.row(node)).toMatchObject({ status: 'converged', lag_ms });
  });
});

test.for(['polls', 'reports', 'heartbeats', 'recording', 'polls reports heartbeats'])(
  'without the keys %j the reports count as lost, and come back unaided',
  async (names) => {
    const { node, zone } = await setScene(stack);
    const keys = names.split(' ').map((name) => REDIS_KEYS[name]);
    await withRedis(stack.redisUrl, (redis) => redis.del(keys));
    await restartPropagation();
    await zone.delete();
    await expectRetiringUntilItConfirms(zone, node);
  },
);

test('a late poll that takes a report back does not hide what the node has since taken', async () => {
  const { node, pool } = await setScene(stack);
  const applied = node.cursor;
  const zone = await addZone(stack, `later.${pool}.test`, [pool]);
  await node.sync();
  await zone.delete();
  await node.poll({ applied });
  await expectRetiringUntilItConfirms(zone, node);
});

test('a standby answers nothing, and connections go back to the primary', async () => {
  const { node, zone } = await setScene(stack);
  // It stays at version 1 for as long as the test runs.
  const standby = await startStandby(stores.postgres, { applyDelayMs: 600_000 });
  onTestFinished(standby.stop);
  const connectionsSoFar = async () => {
    const sql = "SELECT sessions FROM pg_stat_database WHERE datname = 'tidemark'";
    return Number(
      (await query(standby.url.replace(/tidemark$/, 'postgres'), sql)).rows[0].sessions,
    );
  };

  postgresLink.leadTo(standby.url);
  postgresLink.cut();
  postgresLink.heal();
  await eventually(async () => expect(await connectionsSoFar()).toBeGreaterThan(0));
  for (const path of [`${zone.path}/propagation`, zone.path]) {
    expect((await stack.request('GET', path)).status).toBe(503);
  }

  postgresLink.leadTo(stores.postgres.url);
  for (let count = 0; count < 10; count++) {
    const version = await zone.change();
    expect(await zone.propagation()).toMatchObject({ version, propagated: false });
  }
  await node.sync();
  expect((await zone.propagation()).propagated).toBe(true);
});

import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findPrograms, freePort } from '@tidemark/embedded';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { type EmbeddedServers, startEmbeddedServers } from '../support/embedded.ts';
import { eventually, startCommand } from '../support/processes.ts';
import { startProxy } from '../support/proxy.ts';
import { addZone, readMetric, setScene } from '../support/scene.ts';
import type { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';

let dataDir: string;
let stores: EmbeddedServers;
let stack: Stack;

beforeAll(async () => {
  dataDir = await mkdtemp(join(tmpdir(), 'tidemark-outages-'));
  stores = await startEmbeddedServers({ dataDir, durable: false });
  const servers = {
    databaseUrl: stores.postgres.url,
    redisUrl: stores.redis.url,
    natsUrl: stores.nats.url,
  };
  stack = await startStack({ separate: true, servers });
});
afterAll(async () => {
  await stack.stop();
  await stores.stop();
  await rm(dataDir, { recursive: true, force: true });
});

const allReady = () => Promise.all(Object.values(stack.services).map((service) => service.ready()));

async function flushRedis() {
  const redis = new Redis(stack.redisUrl);
  await redis.flushall();
  redis.disconnect();
}

async function runPostgresTool(name: 'pg_dump' | 'pg_restore', ...args: string[]) {
  const { [name]: tool } = await findPrograms([name]);
  const env = { ...process.env, ...tool.env };
  await promisify(execFile)(tool.path, ['--dbname', stack.databaseUrl, ...args], { env });
}

/** A second gateway, whose way to NATS the test can cut. */
async function startDistantGateway() {
  const proxy = await startProxy(stack.natsUrl);
  proxy.cut();
  const port = await freePort();
  const env = {
    TIDEMARK_NATS_URL: proxy.url,
    TIDEMARK_REDIS_URL: stack.redisUrl,
    TIDEMARK_PORT: `${port}`,
  };
  const gateway = startCommand(['serve', 'poll-gateway'], env);
  onTestFinished(async () => {
    await gateway.stop();
    proxy.close();
  });
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(`${url}/healthz`));

  async function poll({ token }: ScriptedNode, applied: string | null) {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`${url}/v1/edge/poll`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ applied }),
    });
    return { status: response.status, body: await response.json() };
  }
  return { proxy, poll };
}

test('a gateway that is loading, or stale, answers 503 and never takes a node backwards', async () => {
  const { node, zone } = await setScene(stack);
  const distant = await startDistantGateway();
  expect((await distant.poll(node, null)).status).toBe(503);

  distant.proxy.heal();
  await eventually(async () =>
    expect((await distant.poll(node, null)).body.zones).toMatchObject([{ version: 1 }]),
  );
  distant.proxy.cut();
  await zone.change();
  await node.sync();
  const unknown = await setScene(stack);
  for (const [who, applied] of [
    [node, node.cursor],
    [node, null],
    [unknown.node, null],
  ]) {
    expect((await distant.poll(who, applied)).status).toBe(503);
  }

  distant.proxy.heal();
  const nothingNew = { cursor: node.cursor, reset: false, zones: [] };
  await eventually(async () =>
    expect((await distant.poll(node, node.cursor)).body).toMatchObject(nothingNew),
  );
});

test.each(['postgres', 'nats', 'redis'] as const)(
  'without %s the answer is 503, never 401, 410 or a verdict',
  async (name) => {
    const { nodes, zone } = await setScene(stack, 2);
    const [live, revoked] = nodes;
    await stack.operator.call('revokeNode', { params: { node: revoked.id } });
    await stores[name].kill();
    onTestFinished(async () => {
      await stores[name].start();
      await allReady();
    });

    const answer = await stack.request('GET', `${zone.path}/propagation`);
    expect([answer.status, answer.headers.get('retry-after')]).toEqual([503, '1']);
    expect((await live.poll({ applied: null })).status).toBe(503);
    await eventually(async () => expect((await live.poll()).status).toBe(503));
    if (name === 'redis') return;
    expect((await revoked.poll()).status).toBe(503);
    expect(
      (await stack.request('POST', '/v1/edge/poll', { token: 'unknown', body: { applied: null } }))
        .status,
    ).toBe(503);
  },
);

test('after Redis is flushed nothing is claimed, nobody is offline, and held polls report again', async () => {
  const { node, zone } = await setScene(stack);
  const held = node.poll({ wait: 30 });
  const gateway = stack.services['poll-gateway'];
  await eventually(async () =>
    expect(await readMetric(gateway.url, 'tidemark_gateway_held_polls')).toBe(1),
  );
  await flushRedis();

  expect(await zone.row(node)).toMatchObject({
    status: 'pending',
    applied_version: null,
    last_seen_at: null,
  });
  expect((await held).status).toBe(200);
  await node.poll();
  expect(await zone.row(node)).toMatchObject({ status: 'converged', lag_ms: null });
});

test('a zone that a node took before a flush, and has not confirmed, is not yet withdrawn', async () => {
  const { node, zone, pool } = await setScene(stack);
  const brief = await addZone(stack, `brief.${zone.name}`, [pool]);
  const applied = node.cursor;
  await node.fetch();
  await flushRedis();
  await node.poll({ applied, after: node.cursor, error: 'still applying' });
  await brief.delete();
  expect(await brief.row(node)).toMatchObject({ status: 'retiring' });
  await node.sync();
  expect((await brief.propagation(`pool=${pool}`)).propagated).toBe(true);
});

test('restored to version 7, with nodes on 9, a different version 8 is not converged until applied', async () => {
  const { node, zone } = await setScene(stack);
  const dump = join(dataDir, 'dump');
  while ((await zone.change()) < 7);
  await runPostgresTool('pg_dump', '--format=custom', '--file', dump);
  await zone.change('undone 8');
  await node.sync();
  await zone.change('undone 9');
  await node.sync();

  // It can deadlock with a query of config's, and then changes nothing.
  await eventually(() => runPostgresTool('pg_restore', '--clean', '--single-transaction', dump));
  expect(await zone.change('another 8')).toBe(8);
  await node.poll();
  expect(await zone.propagation()).toMatchObject({
    desired_version: 8,
    propagated: false,
    nodes: [{ applied_version: null }],
  });

  await eventually(async () => {
    await node.sync();
    expect(node.zones.get(zone.id)).toMatchObject({
      version: 8,
      records: [{ content: ['another 8'] }],
    });
  });
  expect((await zone.propagation()).propagated).toBe(true);
});

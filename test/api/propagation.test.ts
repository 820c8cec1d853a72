import { TidemarkClient } from '@tidemark/client';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { addZone, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';

const WHOLE_SECONDS = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
let stack: Stack;

beforeAll(async () => {
  stack = await startStack({
    separate: true,
    env: { TIDEMARK_LAGGING_AFTER: '10m', TIDEMARK_OFFLINE_AFTER: '20m' },
  });
});
afterAll(() => stack.stop());

test('a node counts only once it reports the version, and its lag then stays put', async () => {
  const { nodes, zone, pool } = await setScene(stack, 2);
  const [quick, slow] = nodes;
  await zone.change();
  const { pending_since } = await zone.row(slow);
  await zone.change();
  await quick.sync();
  await slow.fetch();

  const { headers, body } = await stack.request('GET', `${zone.path}/propagation`, {
    headers: { 'if-none-match': '"3"' },
  });
  expect([headers.get('etag'), headers.get('cache-control')]).toEqual(['"3"', 'no-store']);
  expect(body).toMatchObject({
    zone_id: zone.id,
    zone: zone.name,
    desired_version: 3,
    propagated: false,
  });
  expect(body.summary).toEqual({
    serving: 2,
    drained: 0,
    converged: 1,
    pending: 1,
    lagging: 0,
    offline: 0,
    retiring: 0,
    revoked: 0,
    slowest_node_id: slow.id,
  });
  expect(body.nodes[0]).toEqual({
    has_version: false,
    cloned: false,
    maintenance: null,
    trial: null,
    node_id: slow.id,
    name: slow.name,
    pool,
    status: 'pending',
    reason: 'behind',
    message: 'has confirmed version 1',
    blocks: true,
    roles: ['dns', 'web'],
    evidence: 'reported',
    applied_version: 1,
    desired_version: 3,
    pending_since,
    lag_seconds: Math.floor(body.nodes[0].lag_ms / 1000),
    lag_ms: expect.any(Number),
    last_seen_at: WHOLE_SECONDS,
    rejection: null,
    config_error: null,
    retired_in_version: null,
    silent: false,
  });
  expect(pending_since).toEqual(WHOLE_SECONDS);
  expect((await zone.propagation('version=1')).propagated).toBe(true);
  expect((await zone.propagation('status=converged,offline')).nodes).toMatchObject([
    { name: quick.name },
  ]);
  expect((await zone.propagation('limit=0')).nodes).toEqual([]);

  await slow.poll();
  const done = await zone.row(slow);
  expect(done).toMatchObject({ status: 'converged', pending_since: null });
  expect(done.lag_ms).toBeGreaterThanOrEqual(body.nodes[0].lag_ms);
  await addZone(stack, `other.${zone.name}`, [pool]);
  await slow.sync();
  await stack.services.propagation.stop('SIGKILL');
  await stack.services.propagation.start();
  expect((await zone.row(slow)).lag_ms).toBe(done.lag_ms);
  expect((await zone.propagation()).propagated).toBe(true);
  expect((await zone.propagation('version=4')).propagated).toBe(false);
});

test('hundreds of changes, each read back at once, never show an older version', async () => {
  async function changeAndRead(place: number) {
    const zone = await addZone(stack, `fresh-${place}.test`, ['default']);
    for (let count = 0; count < 100; count++) {
      const version = await zone.change();
      expect((await zone.propagation()).desired_version).toBe(version);
    }
  }
  await Promise.all([0, 1, 2, 3].map(changeAndRead));
});

describe('what other control planes got wrong', () => {
  test('a machine reverted to a snapshot leaves converged and is sent what it lacks', async () => {
    const { node, zone } = await setScene(stack);
    const snapshot = node.cursor;
    await zone.change();
    await node.sync();
    expect((await node.poll({ applied: snapshot })).body.zones).toMatchObject([{ version: 2 }]);
    expect(await zone.row(node)).toMatchObject({ status: 'pending', applied_version: 1 });
  });

  test('a lost confirming poll is repaired by the next', async () => {
    const { node, zone } = await setScene(stack);
    await zone.change();
    await node.fetch();
    expect((await zone.propagation()).propagated).toBe(false);
    await node.poll({ wait: 0.05 });
    expect((await zone.propagation()).propagated).toBe(true);
  });

  test('a rejected version holds back no other zone, and the next is delivered at once', async () => {
    const { node, zone, pool } = await setScene(stack);
    await zone.change();
    const other = await addZone(stack, `other.${zone.name}`, [pool]);
    const rejection = { zone_id: zone.id, version: 2, serving_version: 1, reason: 'bad record' };
    await node.sync({ rejected: [rejection] });
    expect(await zone.row(node)).toMatchObject({
      status: 'pending',
      applied_version: 1,
      rejection: { version: 2, reason: 'bad record' },
    });
    expect((await other.propagation()).propagated).toBe(true);

    const again = await node.poll({ rejected: [{ ...rejection, serving_version: 2 }] });
    expect(again.body.zones).toEqual([]);
    expect((await zone.row(node)).applied_version).toBeNull();
    const held = node.poll({ rejected: [rejection], wait: 30 });
    await zone.change();
    expect((await held).body.zones).toMatchObject([{ version: 3 }]);
  });

  test("a node's last zone, removed while it is away, is retiring until it confirms", async () => {
    const { node, zone } = await setScene(stack);
    await zone.delete();
    expect(await zone.propagation()).toMatchObject({
      deleted: true,
      propagated: false,
      nodes: [
        {
          status: 'retiring',
          applied_version: 1,
          retired_in_version: 2,
          pending_since: WHOLE_SECONDS,
        },
      ],
    });
    await node.sync({
      rejected: [{ zone_id: zone.id, version: 1, serving_version: 1, reason: 'busy' }],
    });
    expect((await zone.row(node)).status).toBe('retiring');
    await node.poll();
    expect(await zone.propagation()).toMatchObject({
      propagated: true,
      outcome: 'done',
      nodes: [],
    });
    expect(await zone.propagation('version=1')).toMatchObject({
      propagated: false,
      outcome: 'deleted',
    });
  });

  test('a zone that a node was sent but never confirmed is not yet withdrawn', async () => {
    const { nodes, zone, pool } = await setScene(stack, 2);
    const brief = await addZone(stack, `brief.${zone.name}`, [pool]);
    const confirmed = nodes[0].cursor;
    await nodes[0].fetch();
    await brief.delete();
    expect(await brief.propagation()).toMatchObject({
      propagated: false,
      nodes: nodes.map(({ name }) => ({ name, status: 'retiring' })),
    });
    expect((await nodes[0].poll({ applied: confirmed })).body.removed).toEqual([brief.id]);
    for (const node of nodes) await node.sync();
    expect((await brief.propagation()).propagated).toBe(true);
  });

  test('polls with nothing new keep a node converged and advance last_seen_at', async () => {
    const { node, zone } = await setScene(stack);
    const before = await zone.row(node);
    await eventually(async () => {
      await node.poll();
      expect((await zone.row(node)).last_seen_at).not.toBe(before.last_seen_at);
    });
    expect(await zone.row(node)).toMatchObject({ status: 'converged', lag_ms: before.lag_ms });
  });

  test('a wait for a version that does not exist yet holds for that version', async () => {
    const { node, zone } = await setScene(stack);
    const waiting = zone.propagation('version=2&wait=60');
    await zone.change();
    await node.sync();
    expect(await waiting).toMatchObject({ version: 2, propagated: true });
  });

  test('an offline node counts only in its own pool, and can be left out', async () => {
    const { node, zone, pool } = await setScene(stack);
    const absent = await ScriptedNode.create(stack, `absent-${pool}`, `other-${pool}`);
    expect((await zone.propagation('wait=60')).propagated).toBe(true);

    await zone.setPools([pool, `other-${pool}`]);
    await node.sync();
    expect(await zone.row(absent)).toMatchObject({ status: 'offline', last_seen_at: null });
    expect((await zone.propagation('wait=0.1')).propagated).toBe(false);
    expect((await zone.propagation('ignore_offline=true')).propagated).toBe(true);
    await zone.setPools([`other-${pool}`]);
    expect((await zone.propagation('ignore_offline=true')).propagated).toBe(false);
  });
});

test('a fleet with no node, or only revoked ones, is never propagated', async () => {
  const { node, zone } = await setScene(stack);
  await stack.operator.call('revokeNode', { params: { node: node.id } });
  expect(await zone.propagation()).toMatchObject({
    propagated: false,
    outcome: 'no_nodes',
    nodes: [{ status: 'revoked' }],
  });
  await stack.operator.call('deleteNode', { params: { node: node.id } });
  expect(await zone.propagation()).toMatchObject({ propagated: false, nodes: [] });
});

test('a node that stops claiming its configuration may still serve it, and keeps its lag', async () => {
  const { node, zone, pool } = await setScene(stack);
  const kept = await addZone(stack, `kept.${zone.name}`, [pool]);
  await node.sync();
  const before = await kept.row(node);

  const lapsedAtMs = Date.now();
  await node.poll({ applied: null, after: node.cursor });
  const unsure = await kept.row(node);
  expect(unsure).toMatchObject({ status: 'pending', applied_version: null });
  expect(unsure.lag_ms).toBeLessThanOrEqual(Date.now() - lapsedAtMs);
  await zone.delete();
  expect(await zone.propagation()).toMatchObject({
    propagated: false,
    nodes: [{ status: 'retiring' }],
  });

  await node.sync();
  expect((await zone.propagation()).propagated).toBe(true);
  expect(await kept.row(node)).toMatchObject({ status: 'converged', lag_ms: before.lag_ms });
});

test('a pool that is given back supersedes a wait only if its nodes had not left', async () => {
  const { node, zone, pool } = await setScene(stack);
  await zone.setPools([]);
  await node.sync();
  await zone.setPools([pool]);
  await node.sync();
  await zone.setPools([]);
  await zone.setPools([pool]);
  await node.sync();
  expect((await zone.propagation('version=2')).outcome).toBe('done');
  expect((await zone.propagation('version=4')).outcome).toBe('superseded');
});

test('a wait for nodes to retire is superseded by the next change', async () => {
  const { zone } = await setScene(stack);
  const next = await setScene(stack);
  await zone.setPools([next.pool]);
  await next.node.sync();
  expect(await zone.propagation()).toMatchObject({ propagated: true, outcome: 'waiting' });
  const waiting = zone.propagation('version=2&until=outcome&wait=60');
  await zone.change();
  expect((await waiting).outcome).toBe('superseded');
});

test("only the operator reads a node's whole-configuration error, and what it is stuck on", async () => {
  const { node, zone } = await setScene(stack);
  await zone.change();
  await node.poll({ error: 'rival.test: syntax error' });
  expect((await zone.row(node)).config_error).toMatch(/^the reason is shown only to an operator/);
  expect((await zone.row(node, stack.operatorToken)).config_error).toBe('rival.test: syntax error');
  await expect(stack.operator.call('getFleet', { query: { pool: 'mars' } })).rejects.toThrow(
    'pool "mars"',
  );
  const fleet = await stack.operator.call('getFleet', { query: { node: node.name } });
  expect(fleet.nodes).toMatchObject([
    {
      status: 'pending',
      changes_behind: 1,
      behind: [{ zone: zone.name, applied_version: 1, desired_version: 2 }],
    },
  ]);
});

test('a stream gives a snapshot, then changes, and ends when its token is deleted', async () => {
  const { node, zone } = await setScene(stack);
  const body = { name: 'viewer', role: 'read' } as const;
  const { id, token } = await stack.operator.call('createOrgToken', {
    params: { org: stack.org },
    body,
  });
  const answers = [];
  const watching = (async () => {
    const client = new TidemarkClient({ url: stack.url, token });
    for await (const answer of client.watchPropagation({ org: stack.org, zone: zone.name }))
      answers.push(answer);
  })().catch(() => 'ended');

  await eventually(() =>
    expect(answers[0]).toMatchObject({ desired_version: 1, propagated: true }),
  );
  await zone.change();
  await eventually(() => expect(answers.at(-1).nodes).toMatchObject([{ status: 'pending' }]));
  await node.sync();
  await eventually(() =>
    expect(answers.at(-1)).toMatchObject({ desired_version: 2, propagated: true }),
  );
  await stack.operator.call('deleteToken', { params: { token: id } });
  expect(await watching).toBe('ended');
});

import { TidemarkClient } from '@tidemark/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { addZone, readMetric, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';

const WINDOW = 600;
let stack: Stack;

beforeAll(async () => {
  stack = await startStack({ env: { TIDEMARK_LOG_WINDOW: String(WINDOW) } });
});
afterAll(() => stack.stop());

const heldPolls = (count: number) =>
  eventually(async () =>
    expect(await readMetric(stack.url, 'tidemark_gateway_held_polls')).toBe(count),
  );
const fleetRow = async (node: ScriptedNode) =>
  (await stack.operator.call('getFleet', { query: { node: node.name } })).nodes[0];

test('a node gets a full listing, then only what changed in its own pool', async () => {
  const { node, zone, pool } = await setScene(stack);
  const other = await addZone(stack, `other.${zone.name}`, [pool]);
  await addZone(stack, `elsewhere.${zone.name}`, ['default']);

  const full = await node.poll({ applied: null, future_field: 1 });
  expect(full.body).toMatchObject({
    reset: true,
    more: false,
    removed: [],
    poll_interval_seconds: 30,
  });
  expect(full.body.zones.map((body) => body.name)).toEqual([zone.name, other.name]);

  await node.sync();
  await zone.change('first');
  await zone.change('second');
  await other.delete();
  const { body } = await node.poll();
  expect(body).toMatchObject({ reset: false, removed: [other.id] });
  expect(body.zones).toEqual([
    {
      zone_id: zone.id,
      org_id: expect.any(String),
      name: zone.name,
      version: 3,
      serial: (await zone.propagation()).serial,
      settings: { waf_level: 'medium', origin: null },
      records: [{ name: '@', type: 'TXT', ttl: 300, content: ['second'] }],
    },
  ]);
  expect((await node.poll({ after: body.cursor, error: 'disk full' })).body.zones).toEqual([]);
});

test('a held poll ends with a change, at its time, or when its node leaves', async () => {
  const { node, zone } = await setScene(stack);
  const held = node.poll({ wait: 9999 });
  await heldPolls(1);
  await zone.change();
  expect((await held).body.zones).toMatchObject([{ version: 2 }]);

  await node.sync();
  expect((await node.poll({ wait: 0.1 })).body).toMatchObject({ cursor: node.cursor, zones: [] });

  const leaving = new AbortController();
  const nodeClient = new TidemarkClient({ url: stack.url, token: node.token });
  const body = { applied: node.cursor, wait: 30 };
  const abandoned = nodeClient.call('poll', { body, signal: leaving.signal }).catch(() => 'left');
  await heldPolls(1);
  leaving.abort();
  await heldPolls(0);
  expect(await abandoned).toBe('left');
});

test('a moved node is reset to its new pool, and a revoked or deleted one gets 410', async () => {
  const { node } = await setScene(stack);
  const target = await setScene(stack);
  const params = { node: node.name };

  const moved = node.poll({ wait: 30 });
  await heldPolls(1);
  await stack.operator.call('moveNode', { params, body: { pool: target.pool } });
  expect((await moved).body).toMatchObject({ reset: true, zones: [{ name: target.zone.name }] });

  await node.sync();
  const revoked = node.poll({ wait: 30 });
  await heldPolls(1);
  await stack.operator.call('revokeNode', { params });
  expect((await revoked).body).toMatchObject({ status: 410, code: 'revoked' });
  await stack.operator.call('deleteNode', { params });
  expect((await node.poll()).status).toBe(410);
});

test('a rotated token replaces the old one, and is not a revocation', async () => {
  const { node } = await setScene(stack);
  const rotated = await stack.operator.call('rotateNodeToken', { params: { node: node.id } });
  await eventually(async () => expect((await node.poll()).status).toBe(401));
  expect((await new ScriptedNode(stack, rotated).poll({ applied: node.cursor })).body.reset).toBe(
    false,
  );
});

test('a malformed cursor is refused, and a foreign one gets a reset and no credit', async () => {
  const { node, zone, pool } = await setScene(stack);
  for (const field of ['applied', 'after']) {
    const { body } = await node.poll({ [field]: 'nonsense' });
    expect(body).toMatchObject({ status: 422, code: 'invalid_cursor', errors: [{ field }] });
  }
  expect((await zone.row(node)).status).toBe('converged');

  const otherHistory = node.cursor.replace(/[0-9a-f]{16}/, '0'.repeat(16));
  for (const applied of [otherHistory, `c1.999999.${'0'.repeat(16)}.${pool}`]) {
    expect((await node.poll({ applied })).body.reset).toBe(true);
    expect(await zone.row(node)).toMatchObject({ status: 'pending', applied_version: null });
  }
});

test('a late duplicate is ignored, and a cloned machine is flagged', async () => {
  const { node, zone } = await setScene(stack);
  const old = node.cursor;
  await zone.change();
  await node.sync({ boot_id: 'one', seq: 8, agent_version: '1.2.3' });
  await node.poll({ applied: old, boot_id: 'one', seq: 7 });
  expect((await zone.row(node)).status).toBe('converged');

  await node.poll({ boot_id: 'two', seq: 1, agent_version: '1.2.3' });
  expect(await fleetRow(node)).toMatchObject({ cloned: false, agent_version: '1.2.3' });
  await node.poll({ boot_id: 'one', seq: 9 });
  expect((await fleetRow(node)).cloned).toBe(true);
});

test('awkward text in a report is kept, and too many rejections are refused', async () => {
  const { node, zone } = await setScene(stack);
  const reason = `"quoted" \\ / \0 \u001b[31m é ${'x'.repeat(2000)}`;
  const rejection = { zone_id: zone.id, version: 1, serving_version: null, reason };
  await node.poll({ rejected: [rejection], boot_id: '\ud800"changed":0', error: '\udc00' });
  expect((await zone.row(node)).rejection).toEqual({ version: 1, reason: reason.slice(0, 1000) });
  await node.poll();
  expect(await zone.row(node)).toMatchObject({ status: 'converged', rejection: null });
  expect((await node.poll({ rejected: Array(1001).fill(rejection) })).status).toBe(422);
});

test('pages list one configuration while it changes, and cursors expire unless they are used', async () => {
  const { node, zone, pool } = await setScene(stack);
  const idle = await setScene(stack, 2);
  const [polling, away] = idle.nodes;
  const deleted = await addZone(stack, `deleted.${idle.zone.name}`, [idle.pool]);
  await away.sync();
  await deleted.delete();

  const zones = [];
  for (let batch = 0; batch <= WINDOW / 50; batch++) {
    const names = Array.from({ length: 50 }, (_unused, place) => `z${batch}-${place}.${zone.name}`);
    zones.push(...(await Promise.all(names.map((name) => addZone(stack, name, [pool])))));
    expect((await polling.fetch())[0].reset).toBe(false);
  }

  const first = (await node.poll({ applied: null })).body;
  expect(first).toMatchObject({ reset: true, more: true });
  expect((await node.poll({ applied: first.cursor })).body.detail).toContain('page cursor');
  await zones.at(-1).change();
  const second = (await node.poll({ applied: null, after: first.cursor })).body;
  expect(second).toMatchObject({ reset: false, more: false });
  const listed = [...first.zones, ...second.zones];
  expect(new Set(listed.map((body) => body.zone_id)).size).toBe(zones.length + 1);
  expect(listed.filter((body) => body.version !== 1)).toEqual([]);
  expect((await node.poll({ applied: second.cursor })).body.zones).toMatchObject([{ version: 2 }]);

  await polling.sync();
  expect((await idle.zone.row(polling)).status).toBe('converged');
  expect((await idle.zone.row(away)).applied_version).toBeNull();
  expect(await deleted.propagation()).toMatchObject({
    propagated: false,
    nodes: [{ name: away.name, status: 'retiring' }],
  });
  expect((await away.fetch())[0].reset).toBe(true);
  await away.sync();
  expect(await deleted.propagation()).toMatchObject({ propagated: true, nodes: [] });
});

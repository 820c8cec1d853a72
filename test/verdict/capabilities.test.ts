import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { query } from '../support/embedded-clients.ts';
import { eventually } from '../support/processes.ts';
import { addZone, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { followStatusEvents } from '../support/status-feed.ts';

const CAPABLE = { capabilities: ['later_setting'] };
const LACKS = { version: 2, reason: expect.stringMatching(/lacks .*later_setting/) };

let stack: Stack;

beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

/** Version 2 of the zone has a setting as a later release would store it. */
async function sceneWithLaterSetting() {
  const scene = await setScene(stack);
  const plain = await addZone(stack, `plain.${scene.zone.name}`, [scene.pool]);
  const sql = `UPDATE zones SET settings = settings || '{"later_setting": true}'`;
  await query(stack.databaseUrl, `${sql} WHERE id = '${scene.zone.id}'`);
  await scene.zone.change();
  return { ...scene, plain };
}

async function syncAs(node: ScriptedNode, fields: object) {
  const pages = await node.fetch(fields);
  await node.poll(fields);
  return pages;
}

test('a node without a capability is sent the zone, but does not count', async () => {
  const { node, zone, plain } = await sceneWithLaterSetting();
  await node.sync();
  expect(node.zones.get(zone.id).version).toBe(2);
  expect(await zone.propagation()).toMatchObject({
    propagated: false,
    nodes: [{ applied_version: 1, rejection: LACKS }],
  });
  expect((await plain.propagation()).propagated).toBe(true);
  const { nodes } = await stack.operator.call('getFleet', { query: { node: node.name } });
  expect(nodes).toMatchObject([{ capabilities: [], rejected: [LACKS] }]);
});

test('a node that gains it is sent just the zones that need it, and counts only then', async () => {
  const { node, zone } = await sceneWithLaterSetting();
  await node.sync();
  const pages = await node.fetch({ ...CAPABLE, wait: 30 });
  expect(pages).toMatchObject([{ reset: false, zones: [{ zone_id: zone.id }] }]);
  expect(await zone.row(node)).toMatchObject({ applied_version: null, rejection: null });

  expect((await node.poll(CAPABLE)).body.zones).toEqual([]);
  expect((await zone.propagation()).propagated).toBe(true);
  await node.poll();
  expect(await zone.row(node)).toMatchObject({ applied_version: null, rejection: LACKS });
});

test('subscribers hear of an old agent that joins a zone that was propagated', async () => {
  const feed = await followStatusEvents(stack.natsUrl);
  onTestFinished(feed.close);
  const { node, zone, pool } = await sceneWithLaterSetting();
  await syncAs(node, CAPABLE);
  await eventually(() => expect(feed.propagated(zone.id)).toContain(2));

  const old = await ScriptedNode.create(stack, `old-${pool}`, pool);
  await old.sync();
  await eventually(() => expect(feed.changesOf(zone.id, old.id).at(-1).rejection).toEqual(LACKS));
});

test('a node that rejects a version keeps the earlier one that needs a capability', async () => {
  const { zone, node } = await setScene(stack);
  const capabilities = ['waf_mode'];
  const body = { settings: { waf_mode: 'detect' } } as const;
  await stack.client.call('updateZone', { params: { org: stack.org, zone: zone.id }, body });
  await node.fetch({ capabilities });
  await node.poll({ capabilities });

  const version = await zone.change();
  await node.fetch({ capabilities });
  const rejected = [{ zone_id: zone.id, version, serving_version: 2, reason: 'No' }];
  await node.poll({ capabilities, rejected });
  const { desired_at, nodes, propagated } = await zone.propagation('version=2');
  expect(nodes).toMatchObject([{ applied_version: 2, pending_since: desired_at }]);
  expect(propagated).toBe(true);
});

test('so does a node that lacks the capability of a new version', async () => {
  const { zone, node } = await setScene(stack);
  await zone.change();
  const body = { settings: { waf_mode: 'detect' } } as const;
  await stack.client.call('updateZone', { params: { org: stack.org, zone: zone.id }, body });
  await node.sync();
  const { desired_at, nodes, propagated } = await zone.propagation();
  expect(nodes).toMatchObject([{ applied_version: 2, pending_since: desired_at }]);
  expect([propagated, (await zone.propagation('version=2')).propagated]).toEqual([false, true]);
});

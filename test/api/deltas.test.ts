import { createHash } from 'node:crypto';
import type { PollAnswer, ZoneBody } from '@tidemark/contracts';
import fc from 'fast-check';
import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { expandDeltas } from '../../packages/agent/src/poll/deltas.ts';
import { eventually } from '../support/processes.ts';
import { addZone, setScene } from '../support/scene.ts';
import type { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';

const capabilities = ['deltas', 'serial', 'rollouts'];
let stack: Stack;

beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack.stop());

const host = (name: string, value = '192.0.2.1') => ({
  op: 'set',
  name,
  type: 'A',
  content: [value],
});
const hosts = (count: number) => Array.from({ length: count }, (_, place) => host(`h${place}`));

async function edit({ path }: { path: string }, changes: object[]) {
  const { status, body } = await stack.request('POST', `${path}/changes`, { body: { changes } });
  expect(status).toBe(200);
  return body;
}

/** Takes the next answer as the agent does, and holds the result to what a node without deltas is sent. */
async function takeNext(node: ScriptedNode, fields = {}): Promise<PollAnswer> {
  const { body } = await node.poll({ capabilities, wait: 30, ...fields });
  const { body: whole } = await node.poll({ capabilities, whole_zones: true, ...fields });
  expect(whole.deltas).toBeUndefined();
  if (whole.cursor !== body.cursor) return takeNext(node, fields);
  const { zones } = expandDeltas(body, (id) => node.zones.get(id) ?? null);
  expect(zones).toStrictEqual(whole.zones);
  for (const zone of zones) node.zones.set(zone.zone_id, zone);
  if (!body.more) node.cursor = body.cursor;
  return body;
}

async function setDeltaScene(hostCount: number, nodeCount = 1) {
  const scene = await setScene(stack, nodeCount);
  await edit(scene.zone, hosts(hostCount));
  for (const node of scene.nodes) await node.fetch({ applied: null, capabilities });
  return scene;
}

/** As docs/api/node-protocol.md describes it. */
function digestOf({ records }: ZoneBody): string {
  const digest = Buffer.alloc(16);
  for (const { name, type, ttl, content } of records) {
    const hash = createHash('sha256')
      .update(`${name}\n${type}\n${ttl}\n${content.join('\n')}`)
      .digest();
    for (const place of digest.keys()) digest[place] ^= hash[place];
  }
  return digest.toString('hex');
}

test('a node with the capability gets only what changed, and any other the whole zone', async () => {
  const { node, zone } = await setDeltaScene(50);
  const before = node.cursor;
  await edit(zone, [host('h1', '192.0.2.2'), { op: 'delete', name: 'h2', type: 'A' }]);
  const { zones, deltas } = await takeNext(node);
  expect(zones).toEqual([]);
  expect(deltas).toMatchObject([
    {
      version: 3,
      changed: [{ name: 'h1', content: ['192.0.2.2'] }],
      deleted: [{ name: 'h2', type: 'A' }],
      digest: digestOf(node.zones.get(zone.id)),
    },
  ]);
  const { body: plain } = await node.poll({ applied: before });
  expect([plain.deltas, plain.zones[0].records.length]).toEqual([undefined, 49]);
});

test('any run of edits and rollbacks between two polls gives the same zone as sending it whole', async () => {
  const { node, zone } = await setDeltaScene(20);
  const name = fc.constantFrom('h1', 'h2', 'a', 'zz', '*');
  const step = fc.oneof(
    fc.record({
      op: fc.constant('set'),
      name,
      type: fc.constant('TXT'),
      ttl: fc.nat(2),
      content: fc.constantFrom(['é'], ['a', 'b "c"']),
    }),
    fc.record({ op: fc.constant('delete'), name, type: fc.constantFrom('A', 'TXT') }),
    fc.nat(),
  );
  for (const steps of fc.sample(fc.array(step, { maxLength: 4 }), { numRuns: 25, seed: 1 })) {
    const version = await zone.change();
    for (const each of steps) {
      if (typeof each !== 'number') await edit(zone, [each]);
      else
        await stack.request('POST', `${zone.path}/rollback`, {
          body: { version: 2 + (each % (version - 1)) },
        });
    }
    await zone.propagation();
    expect((await takeNext(node)).deltas).toHaveLength(1);
  }
});

test('a trial comes and goes as a delta, with a version in between', async () => {
  const { nodes, node, zone } = await setDeltaScene(20, 2);
  for (const each of nodes) await each.poll({ capabilities });
  await stack.operator.call('moveNode', { params: { node: node.id }, body: { canary: true } });
  const changes = [host('new'), host('h1', '192.0.2.9'), { op: 'delete', name: 'h2', type: 'A' }];
  const { body: rollout } = await stack.request('POST', `${zone.path}/rollouts`, {
    body: { changes },
  });
  const untilTrial = (isOn: boolean) =>
    eventually(async () => {
      const { deltas } = await takeNext(node, { wait: 0 });
      expect(Boolean(deltas[0].rollout?.trial)).toBe(isOn);
    });
  await untilTrial(true);
  await zone.change();
  await untilTrial(true);
  await stack.request('POST', `${zone.path}/rollouts/${rollout.id}/abort`);
  await untilTrial(false);
});

test('a zone on a later page comes as a delta too', async () => {
  const { node, zone, pool } = await setDeltaScene(1);
  const other = await addZone(stack, 'other.test', [pool]);
  const bulk = hosts(30).map(({ name }) => ({
    op: 'set',
    name,
    type: 'TXT',
    content: ['x'.repeat(60_000)],
  }));
  for (const each of [zone, other]) await edit(each, bulk);
  await zone.propagation();
  await node.fetch({ applied: null, capabilities });
  for (const each of [zone, other]) await each.change();
  const first = await eventually(async () => {
    const { body } = await node.poll({ capabilities });
    expect(body).toMatchObject({ more: true, deltas: [{ name: zone.name }] });
    return body;
  });
  expect(await takeNext(node, { after: first.cursor })).toMatchObject({
    deltas: [{ name: other.name }],
  });
});

test('a version that has no digest is sent whole, and the next is a delta', async () => {
  const { node, zone } = await setDeltaScene(20);
  await zone.change();
  const database = new pg.Client(stack.databaseUrl);
  await database.connect();
  await database.query('UPDATE zone_versions SET records_digest = NULL WHERE zone_id = $1', [
    zone.id,
  ]);
  await database.end();
  expect((await takeNext(node)).zones).toHaveLength(1);
  await zone.change();
  expect((await takeNext(node)).deltas).toHaveLength(1);
});

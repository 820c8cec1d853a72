import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { addZone, setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

test.for(['the same', 'another'])(
  'a removal waits for a node that has an earlier zone of that name, made again in %s pool',
  async (which) => {
    const { zone, node, pool } = await setScene(stack);
    const other = await setScene(stack);
    await zone.delete();
    const again = await addZone(stack, zone.name, [which === 'another' ? other.pool : pool]);
    await again.delete();
    await other.node.sync();
    expect(await again.propagation()).toMatchObject({
      propagated: false,
      nodes: [{ name: node.name, status: 'retiring', blocks: true }],
    });
    await node.sync();
    expect(await again.propagation()).toMatchObject({ outcome: 'done', nodes: [] });
  },
);

test.for(['dns', 'files'] as const)(
  'an empty zone of kind %s can be created in no pool',
  async (kind) => {
    const name = kind === 'dns' ? 'empty.test' : 'empty';
    const params = { org: stack.org, zone: name };
    const created = await stack.client.call('createZone', {
      params,
      body: { name, kind, pools: [] },
    });
    expect(created).toMatchObject({ changed: true, version: 1 });
    expect(await stack.client.call('getZone', { params })).toMatchObject({ version: 1, pools: [] });
  },
);

test("a dry run's If-Match does not fit the zone that takes its name", async () => {
  const { zone, pool } = await setScene(stack);
  const path = `/v1/orgs/${stack.org}/zones/${zone.name}/changes`;
  const body = { settings: { waf_level: 'low' } };
  const send = async (tag: string) =>
    (await stack.request('POST', path, { body, headers: { 'if-match': tag } })).status;
  const preview = await stack.request('POST', `${path}?dry_run=true`, { body });
  await zone.delete();
  const again = await addZone(stack, zone.name, [pool]);
  expect(await send(preview.headers.get('etag'))).toBe(412);
  expect(await send(`"${preview.body.base_change_id}"`)).toBe(412);

  expect(await again.propagation('version=1')).toMatchObject({ reason: 'change_lost' });
  const { change_id, version } = await again.propagation();
  const { body: history } = await stack.request('GET', `${again.path}/versions`);
  expect(history.items).toMatchObject([{ version: 3, rolled_back_to: null }]);
  expect(await send(`"v${version}-0000000000000000"`)).toBe(412);
  expect(await send(`"${change_id}"`)).toBe(200);
});

test('a forgotten zone that a node cannot drop holds up only removals of its name', async () => {
  const { zone, node } = await setScene(stack);
  await zone.delete();
  const kept = { zone_id: randomUUID(), version: 1, serving_version: 1, reason: 'No' };
  const outcomes = [];
  for (const name of [undefined, 'other.example', zone.name]) {
    await node.sync({ rejected: [{ ...kept, name }] });
    outcomes.push((await zone.propagation()).outcome);
  }
  expect(outcomes).toEqual(['done', 'done', 'waiting']);
});

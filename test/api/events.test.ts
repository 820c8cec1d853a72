import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { addZone, readMetric, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { followStatusEvents } from '../support/status-feed.ts';

let stack: Stack;
let feed: Awaited<ReturnType<typeof followStatusEvents>>;

beforeAll(async () => {
  stack = await startStack({
    separate: true,
    env: { TIDEMARK_LAGGING_AFTER: '10m', TIDEMARK_OFFLINE_AFTER: '20m' },
  });
  feed = await followStatusEvents(stack.natsUrl);
});
afterAll(async () => {
  await feed.close();
  await stack.stop();
});

async function settledScene(nodeCount = 1) {
  const scene = await setScene(stack, nodeCount);
  await eventually(() => {
    expect(feed.propagated(scene.zone.id)).toEqual([1]);
    for (const node of scene.nodes) expect(feed.ofNode(node.id)).toEqual(['online', 'synced']);
  });
  return scene;
}

test('a change is published node by node, and then as propagated', async () => {
  const { node, zone } = await settledScene();
  await zone.change();
  const last = () => feed.changesOf(zone.id, node.id).at(-1);
  await eventually(() =>
    expect(last()).toEqual({
      node_id: node.id,
      node: node.name,
      from: 'converged',
      to: 'pending',
      applied_version: 1,
      rejection: null,
    }),
  );
  await node.sync();
  await eventually(() => expect(feed.propagated(zone.id)).toEqual([1, 2]));
  expect(last()).toMatchObject({ from: 'pending', to: 'converged', applied_version: 2 });
  expect(feed.events.at(-1)).toEqual({
    subject: `tidemark.status.zone.${stack.orgId}.${zone.id}.propagated`,
    id: expect.any(String),
    zone_id: zone.id,
    version: 2,
    at: expect.any(String),
    change_id: (await zone.propagation()).change_id,
    undone: [],
    awaiting_certificate: [],
    zone: zone.name,
    org: stack.org,
    drained: [],
    drained_names: [],
    empty_pools: [],
    took_ms: expect.any(Number),
  });

  await zone.delete();
  await eventually(() => expect(last().to).toBe('retiring'));
  await node.sync();
  await eventually(() => expect(feed.propagated(zone.id)).toEqual([1, 2, 3]));
  expect(last()).toMatchObject({ from: 'retiring', to: null });
});

test('what happens to a whole node is repeated only for zones that are under way', async () => {
  const { node, zone: settled, pool } = await settledScene();
  const open = await addZone(stack, `open.${settled.name}`, [pool]);
  const newcomer = await ScriptedNode.create(stack, `new-${pool}`, pool);
  await newcomer.sync();
  await eventually(() => expect(feed.changesOf(open.id, newcomer.id).at(-1).to).toBe('converged'));

  const params = { node: node.id };
  await stack.operator.call('moveNode', { params, body: { pool: 'elsewhere' } });
  await eventually(() => expect(feed.propagated(open.id)).toEqual([1]));
  await stack.operator.call('revokeNode', { params });
  await eventually(() =>
    expect(feed.ofNode(node.id)).toEqual(['online', 'synced', 'moved', 'revoked']),
  );
  expect(feed.changesOf(settled.id, newcomer.id)).toEqual([]);
  expect(feed.changesOf(settled.id, node.id).at(-1).to).toBe('converged');
});

test('a rejection of a zone that had settled is published, and so is its end', async () => {
  const { node, zone } = await settledScene();
  const last = () => feed.changesOf(zone.id, node.id).at(-1);
  await node.poll({
    rejected: [{ zone_id: zone.id, version: 1, serving_version: null, reason: 'edited' }],
  });
  await eventually(() =>
    expect(last()).toMatchObject({
      from: 'converged',
      to: 'pending',
      rejection: { reason: 'edited' },
    }),
  );
  await node.poll();
  await eventually(() =>
    expect(last()).toMatchObject({ from: 'pending', to: 'converged', rejection: null }),
  );
});

test('another replica takes over from a killed publisher, and misses and repeats nothing', async () => {
  const { nodes, zone, pool } = await settledScene(2);
  const successor = await stack.startReplica('propagation');
  expect(await readMetric(successor.url, 'tidemark_status_publisher')).toBe(0);
  await zone.change();
  await nodes[0].sync();
  await eventually(() =>
    expect(feed.changesOf(zone.id, nodes[0].id).at(-1).applied_version).toBe(2),
  );

  await stack.services.propagation.stop('SIGKILL');
  await nodes[1].sync();
  const unseen = await addZone(stack, `unseen.${zone.name}`, [pool]);
  for (const node of nodes) await node.sync();

  await eventually(() =>
    expect([feed.propagated(zone.id), feed.propagated(unseen.id)]).toEqual([[1, 2], [1]]),
  );
  for (const node of nodes) {
    const changes = feed.changesOf(zone.id, node.id);
    expect(changes.map(({ from }) => from)).toEqual([
      null,
      ...changes.slice(0, -1).map(({ to }) => to),
    ]);
    expect(changes.filter((change) => change.applied_version === 2)).toHaveLength(1);
    expect(feed.ofNode(node.id)).toEqual(['online', 'synced']);
  }
  expect(feed.resyncs()).toBe(0);
});

import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { followStatusEvents } from '../support/status-feed.ts';
import { rolloutScene, TO_BETTER } from './scene.ts';

let stack: Stack;

beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

const drain = (node: { id: string }, duration = '1h') =>
  stack.operator.call('drainNode', {
    params: { node: node.id },
    body: { for: duration, reason: 'Patching' },
  });
const MAINTENANCE = { until: expect.any(String), reason: 'Patching' };

test('a drained node is left out and named, keeps its status, and counts again once resumed', async () => {
  const feed = await followStatusEvents(stack.natsUrl);
  onTestFinished(feed.close);
  const scene = await rolloutScene(stack, 2);
  const [node] = scene.nodes;
  await node.stop();
  const version = await scene.zone.change();
  const held = scene.zone.propagation('wait=60');
  expect((await scene.zone.propagation()).propagated).toBe(false);

  await drain(node);
  expect(await held).toMatchObject({ propagated: true, outcome: 'done', summary: { drained: 1 } });
  expect(await scene.zone.row(node)).toMatchObject({ status: 'pending', maintenance: MAINTENANCE });
  await eventually(() =>
    expect(feed.events).toContainEqual(
      expect.objectContaining({ zone_id: scene.zone.id, version, drained: [node.id] }),
    ),
  );

  await stack.operator.call('resumeNode', { params: { node: node.id } });
  expect(await scene.zone.propagation()).toMatchObject({
    propagated: false,
    summary: { drained: 0 },
  });
});

test('it is told at once, keeps getting changes, and is told when its time is up', async () => {
  const scene = await rolloutScene(stack, 2);
  const [node, other] = scene.nodes;
  await drain(node);
  await eventually(() => expect(node.answers.at(-1).maintenance).toEqual(MAINTENANCE));
  const version = await scene.zone.change();
  await eventually(() =>
    expect([node, other].map(({ served }) => served.get(scene.zone.id).version)).toEqual([
      version,
      version,
    ]),
  );
  expect(node.answers.at(-1).maintenance).toEqual(MAINTENANCE);
  expect(other.answers.some((answer) => answer.maintenance)).toBe(false);

  await drain(node, '1s');
  await eventually(() => expect(node.answers.at(-1).maintenance).toBeUndefined(), 20_000);
  expect((await scene.zone.row(node)).maintenance).toBeNull();
});

test('one node must still confirm, a change or a deletion', async () => {
  const scene = await rolloutScene(stack, 1);
  await scene.nodes[0].stop();
  await drain(scene.nodes[0]);
  await scene.zone.change();
  expect(await scene.zone.propagation()).toMatchObject({ propagated: false, outcome: 'no_nodes' });
  await scene.zone.delete();
  expect(await scene.zone.propagation()).toMatchObject({ propagated: false, outcome: 'waiting' });
});

test('patching a node of a wave neither pauses nor aborts the rollout', async () => {
  const scene = await rolloutScene(stack, 3);
  const rollout = await scene.start({ ...TO_BETTER, manual: true, waves: [2] });
  await scene.until(rollout, { state: 'paused' });
  const [patched] = scene.holders(rollout);
  await drain(patched);
  patched.change({ statusOf: () => 0 });
  await eventually(() => expect(patched.answers.at(-1).maintenance).toBeDefined());
  await scene.act('resume', rollout);
  await scene.until(rollout, { state: 'completed' });
});

test('a drain needs a bounded time, and a node that is in the fleet', async () => {
  const { nodes } = await rolloutScene(stack, 1);
  for (const duration of ['0s', '8d', 'later']) {
    await expect(drain(nodes[0], duration)).rejects.toMatchObject({ errors: [{ field: 'for' }] });
  }
  await stack.operator.call('revokeNode', { params: { node: nodes[0].id } });
  await expect(drain(nodes[0])).rejects.toMatchObject({ code: 'node_revoked' });
});

test('a verdict and its event say which of the pools has no node', async () => {
  const feed = await followStatusEvents(stack.natsUrl);
  onTestFinished(feed.close);
  const scene = await rolloutScene(stack, 1, 1);
  expect((await scene.zone.propagation()).empty_pools).toEqual([]);
  await stack.operator.call('revokeNode', { params: { node: scene.nodes[1].id } });
  const version = await scene.zone.change();
  const empty_pools = [scene.pools[1]];
  expect(await scene.zone.propagation('wait=60')).toMatchObject({ propagated: true, empty_pools });
  await eventually(() =>
    expect(feed.events).toContainEqual(expect.objectContaining({ version, empty_pools })),
  );
});

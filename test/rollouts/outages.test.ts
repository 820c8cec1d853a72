import { afterAll, beforeAll, expect, test } from 'vitest';
import { withRedis } from '../support/embedded-clients.ts';
import { eventually } from '../support/processes.ts';
import { addZone } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { rolloutScene, TO_BETTER } from './scene.ts';
import { BETTER, GOOD } from './trial-node.ts';

let stack: Stack;

beforeAll(async () => {
  stack = await startStack({
    env: { TIDEMARK_POLL_INTERVAL: '1s', TIDEMARK_LAGGING_AFTER: '4s', TIDEMARK_LOG_WINDOW: '30' },
  });
});
afterAll(() => stack?.stop());

test('a node that dies after confirming pauses the rollout, and resuming goes on without it', async () => {
  const scene = await rolloutScene(stack, 3);
  const rollout = await scene.start({ ...TO_BETTER, manual: true, waves: [1, 2] });
  await scene.until(rollout, { state: 'paused', wave: 1 });
  const [canary] = scene.holders(rollout);
  await canary.stop();
  const { last_seen_at } = await scene.zone.row(canary);
  // The recording clock has then moved past the canary's last poll.
  const other = scene.nodes.find((node) => node !== canary);
  await eventually(async () =>
    expect((await scene.zone.row(other)).last_seen_at > last_seen_at).toBe(true),
  );

  await scene.act('resume', rollout);
  await scene.until(rollout, {
    state: 'paused',
    why: `Wave 1 is inconclusive: ${canary.name} fell silent`,
  });
  expect(scene.holders(rollout)).toEqual([canary]);
  await scene.act('resume', rollout);
  await scene.until(rollout, {
    state: 'paused',
    why: 'Wave 2 is confirmed, and waits for approval',
  });
});

test('a rollout outlives a restart, a wipe of Redis and the log window, and an aborted trial never comes back', async () => {
  const scene = await rolloutScene(stack, 3, 1);
  const rollout = await scene.start({ ...TO_BETTER, manual: true, waves: [3] });
  await scene.until(rollout, { state: 'paused', wave: 1 });
  const holders = scene.holders(rollout);
  const busy = await addZone(stack, `busy.${scene.zone.name}`, ['default']);

  async function restartAfterWindow() {
    for (let count = 0; count < 31; count++) await busy.change();
    await stack.services.config.stop('SIGKILL');
    await withRedis(stack.redisUrl, (redis) => redis.flushall());
    for (const node of scene.nodes) node.change({ applied: null });
    await stack.services.config.start();
    await scene.settle();
  }

  await restartAfterWindow();
  expect(await scene.read(rollout)).toMatchObject({ state: 'paused', wave: 1 });
  expect(scene.nodes.filter((node) => node.originOf(scene.zone.id) === BETTER)).toEqual(holders);

  const [away, moved] = holders;
  await away.stop();
  await scene.act('abort', rollout);
  await scene.until(rollout, { withdrawing_from: [away.name] });
  const { pool } = await stack.operator.call('getNode', { params: { node: moved.id } });
  const body = { pool: scene.pools.find((other) => other !== pool) };
  await stack.operator.call('moveNode', { params: { node: moved.id }, body });
  const receivedBefore = scene.nodes.map(({ received }) => received.length);
  away.start();
  await restartAfterWindow();

  await scene.until(rollout, { withdrawn: true });
  expect(scene.origins()).toEqual([GOOD, GOOD, GOOD, GOOD]);
  const since = scene.nodes.flatMap(({ received }, place) => received.slice(receivedBefore[place]));
  expect(new Set(since.map(({ settings }) => settings.origin))).toEqual(new Set([GOOD]));
});

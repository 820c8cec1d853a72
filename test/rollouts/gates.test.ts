import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { rolloutScene, TO_BETTER } from './scene.ts';
import { BROKEN, GOOD } from './trial-node.ts';

let stack: Stack;

beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

const TO_BROKEN = { settings: { origin: BROKEN } };
const PAUSED_AT_ONE = { state: 'paused', wave: 1 };

describe('a bad change', () => {
  test('stops at one node, is withdrawn, and never becomes a version', async () => {
    const scene = await rolloutScene(stack, 4);
    const rollout = await scene.start(TO_BROKEN);
    const params = { ...scene.params, rollout: rollout.id };
    const ended = await stack.client.call('getRollout', { params, query: { wait: 60 } });
    expect(scene.origins()).toEqual([GOOD, GOOD, GOOD, GOOD]);
    const [canary, ...others] = scene.holders(rollout);
    expect(others).toEqual([]);
    expect(ended).toMatchObject({
      state: 'aborted',
      why: `Wave 1 failed. ${canary.name}: GET / gave 502; it gave 200 before`,
      withdrawn: true,
      version: null,
      other_nodes: 3,
    });
    expect((await stack.client.call('getZone', { params })).version).toBe(2);
    expect((await stack.client.call('listRollouts', { params })).items).toEqual([ended]);
  });

  test('is aborted by a rejection, whatever text that has', async () => {
    const scene = await rolloutScene(stack, 2);
    for (const node of scene.nodes)
      node.refuses = (zone) => (zone.rollout?.trial ? 'bad\0byte' : null);
    const ended = await scene.until(await scene.start(), { withdrawn: true });
    expect(ended.why).toMatch(/rejected it: bad.byte$/);
  });

  test('is aborted while it waits for approval, by a node of an earlier wave', async () => {
    const scene = await rolloutScene(stack, 4);
    const rollout = await scene.start({ ...TO_BETTER, manual: true, waves: [1, 2] });
    await scene.until(rollout, PAUSED_AT_ONE);
    const [canary] = scene.holders(rollout);
    await scene.act('resume', rollout);
    await scene.until(rollout, { state: 'paused', wave: 2 });
    canary.change({ statusOf: () => 500 });
    expect((await scene.until(rollout, { withdrawn: true })).why).toContain(
      `Wave 1 failed. ${canary.name}`,
    );
    expect(scene.origins()).toEqual([GOOD, GOOD, GOOD, GOOD]);
  });

  test.for(['errors', 'blocked'])(
    'is aborted by its share of %s, and not by a stranger',
    async (kind) => {
      const scene = await rolloutScene(stack, 2);
      const rollout = await scene.start({ ...TO_BETTER, manual: true });
      await scene.until(rollout, PAUSED_AT_ONE);
      const [canary] = scene.holders(rollout);
      const control = scene.nodes.find((node) => node !== canary);
      await control.sendTraffic(rollout.id, true, { requests: 1000, [kind]: 1000 });
      await control.sendTraffic(rollout.id, false, { requests: 1000, [kind]: 300 });
      await canary.sendTraffic(rollout.id, true, { requests: 100, [kind]: 30 });
      const passed = {
        traffic: { result: 'passed', detail: expect.stringContaining('30 of 100 ') },
      };
      await scene.until(rollout, { state: 'paused', waves: [{ gates: passed }, {}, {}] });

      await canary.sendTraffic(rollout.id, true, { requests: 200, [kind]: 200 });
      expect((await scene.until(rollout, { withdrawn: true })).why).toMatch(
        /230 of 300 .* 300 of 1000 on other/,
      );
    },
  );
});

describe('a broken desired version', () => {
  test('that answers 502 can be fixed by a rollout', async () => {
    const scene = await rolloutScene(stack, 2);
    await scene.set(TO_BROKEN);
    await scene.settle();
    const done = await scene.until(await scene.start(), { state: 'completed' });
    expect(done.waves[0].gates.checks.detail).toContain('gave 200; it gave 502 before');
  });

  test('that every node rejects can be too', async () => {
    const scene = await rolloutScene(stack, 2);
    for (const node of scene.nodes)
      node.refuses = (zone) => (zone.settings.origin === BROKEN ? 'no' : null);
    await scene.set(TO_BROKEN);
    await eventually(async () =>
      expect((await scene.zone.propagation()).nodes.every((row) => row.rejection)).toBe(true),
    );
    await scene.until(await scene.start(), { state: 'completed' });
    await scene.settle();
  });
});

describe('a check is not shown as passed', () => {
  test('if it could not have failed', async () => {
    const scene = await rolloutScene(stack, 1);
    scene.nodes[0].statusOf = () => 502;
    const done = await scene.until(await scene.start(), { state: 'completed' });
    expect(done.waves[0].gates.checks.result).toBe('skipped');
  });

  test('if it never ran, and one that was asked for pauses the rollout', async () => {
    const scene = await rolloutScene(stack, 1);
    scene.nodes[0].canCheck = false;
    const done = await scene.until(await scene.start(), { state: 'completed' });
    expect(done.waves[0].gates.checks.result).toBe('skipped');

    const rollout = await scene.start({
      settings: { waf_level: 'low' },
      checks: [{ path: '/health' }],
    });
    const paused = await scene.until(rollout, PAUSED_AT_ONE);
    expect(paused.why).toBe('Wave 1 is inconclusive: no node could run GET /health');
    await scene.act('resume', rollout);
    const resumed = await scene.until(rollout, { state: 'completed' });
    expect(resumed.waves[0].gates.checks.result).toBe('inconclusive');
  });
});

describe('an abort', () => {
  async function withStoppedCanary() {
    const scene = await rolloutScene(stack, 3);
    const rollout = await scene.start({ ...TO_BETTER, manual: true, waves: [2] });
    await scene.until(rollout, PAUSED_AT_ONE);
    const [away, present] = scene.holders(rollout);
    await away.stop();
    await stack.operator.call('drainNode', { params: { node: away.id }, body: { for: '1h' } });
    expect(await scene.act('abort', rollout)).toMatchObject({ state: 'aborted', withdrawn: false });
    await scene.until(rollout, { withdrawn: false, withdrawing_from: [away.name] });
    expect(present.originOf(scene.zone.id)).toBe(GOOD);
    return { scene, rollout, away };
  }

  test('is not withdrawn until a canary that is away has dropped the trial', async () => {
    const { scene, rollout, away } = await withStoppedCanary();
    away.refuses = (zone) => (zone.rollout ? null : 'cannot go back');
    away.start();
    await eventually(async () => expect((await scene.zone.row(away)).rejection).not.toBeNull());
    // Propagation has judged the rollout again by the time that it has stepped another.
    await scene.until(await scene.start({ settings: { origin: BROKEN } }), { withdrawn: true });
    expect(await scene.read(rollout)).toMatchObject({
      withdrawn: false,
      withdrawing_from: [away.name],
    });

    away.change({ refuses: () => null });
    await scene.until(rollout, { withdrawn: true, withdrawing_from: [] });
    expect(away.originOf(scene.zone.id)).toBe(GOOD);
  });

  test('is withdrawn once that canary is revoked, even if the zone is gone', async () => {
    const { scene, rollout, away } = await withStoppedCanary();
    await scene.zone.delete();
    await stack.operator.call('revokeNode', { params: { node: away.id } });
    await scene.until(rollout, { withdrawn: true });
  });
});

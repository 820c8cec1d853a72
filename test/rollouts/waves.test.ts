import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { query } from '../support/embedded-clients.ts';
import { eventually } from '../support/processes.ts';
import { addZone, readMetric } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { followStatusEvents } from '../support/status-feed.ts';
import { rolloutScene, TO_BETTER } from './scene.ts';
import { BETTER, BROKEN, GOOD } from './trial-node.ts';

let stack: Stack;

beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

const PAUSED_AT_ONE = { state: 'paused', wave: 1 };
const namesOf = (nodes: { name: string }[]) => nodes.map(({ name }) => name).sort();

describe('a good change', () => {
  test('goes through growing waves, a log entry each, and becomes one version', async () => {
    const feed = await followStatusEvents(stack.natsUrl);
    onTestFinished(feed.close);
    const scene = await rolloutScene(stack, 8, 2, 2);
    const changes = [{ op: 'set', name: 'www', type: 'A', content: ['192.0.2.1'] }];
    const rollout = await scene.start({
      ...TO_BETTER,
      changes,
      reason: 'Move',
      waves: [1, '25%', '50%'],
      manual: true,
    });

    for (const [place, reached] of [1, 3, 6].entries()) {
      const paused = await scene.until(rollout, { state: 'paused', wave: place + 1 });
      expect(namesOf(scene.holders(rollout))).toEqual(
        paused.waves.flatMap((wave) => wave.nodes).sort(),
      );
      expect(scene.origins().filter((origin) => origin === BETTER)).toHaveLength(reached);
      const answer = await scene.zone.propagation();
      expect(answer).toMatchObject({
        desired_version: 2,
        propagated: true,
        rollout: { id: rollout.id },
      });
      const trying = answer.nodes.filter(({ trial }) => trial === rollout.id);
      expect(trying).toHaveLength(reached);
      if (reached === 3) expect(new Set(trying.map(({ pool }) => pool)).size).toBe(3);
      await scene.act('resume', rollout);
    }

    const done = await scene.until(rollout, { state: 'completed', version: 3, withdrawn: false });
    expect(done.waves.map(({ gates }) => gates.checks.result)).toEqual([
      'passed',
      'passed',
      'passed',
    ]);
    expect(await scene.zone.propagation(`change_id=${done.change_id}&wait=60`)).toMatchObject({
      propagated: true,
      rollout: null,
    });
    await eventually(() => {
      for (const node of scene.nodes) {
        const { rollout: role, ...body } = node.served.get(scene.zone.id);
        expect(role).toBeUndefined();
        expect(body).toMatchObject({ version: 3, ...TO_BETTER, records: [{ name: 'www' }] });
      }
    });
    const version = await stack.client.call('getVersion', {
      params: { ...scene.params, version: 3 },
    });
    expect(version).toMatchObject({ rollout_id: rollout.id, author: 'deploy', reason: 'Move' });

    const steps = [
      'running 0',
      ...[1, 2, 3].flatMap((n) => [`running ${n}`, `paused ${n}`, `running ${n}`]),
      'completed 3',
    ];
    await eventually(() => {
      const published = feed.events.filter((event) => event.rollout?.id === rollout.id);
      expect(published.map(({ rollout: { state, wave } }) => `${state} ${wave}`)).toEqual(steps);
    });
    const entries = await query(
      stack.databaseUrl,
      `SELECT FROM log WHERE subject_id = '${rollout.id}'`,
    );
    expect(entries.rowCount).toBe(steps.length);
  });

  test('is not failed for having no traffic, and a fleet of one needs one wave', async () => {
    const scene = await rolloutScene(stack, 1);
    const done = await scene.until(await scene.start(), { state: 'completed', wave: 1 });
    expect(done.waves[0].gates.traffic).toEqual({ result: 'skipped', detail: 'no traffic' });
  });

  test('is held for its bake, and is promoted once however often that is asked', async () => {
    const scene = await rolloutScene(stack, 2);
    const rollout = await scene.start({ ...TO_BETTER, bake: '1h' });
    await scene.until(rollout, {
      state: 'running',
      wave: 1,
      bake_left_seconds: expect.any(Number),
      waves: [{ confirmed: 1 }, {}, {}],
    });
    const promoted = await Promise.all([1, 2, 3].map(() => scene.act('promote', rollout)));
    expect(promoted.map(({ version }) => version)).toEqual([3, 3, 3]);
    await expect(scene.act('abort', rollout)).rejects.toMatchObject({ code: 'rollout_ended' });
    await scene.settle();
    expect(scene.origins()).toEqual([BETTER, BETTER]);
  });

  test('is one of a hundred at once', async () => {
    const scene = await rolloutScene(stack, 4);
    const names = Array.from({ length: 100 }, (_unused, place) => `z${place}.${scene.zone.name}`);
    const zones = await Promise.all(names.map((name) => addZone(stack, name, scene.pools)));
    const outcomes = await Promise.all(
      zones.map(async ({ id: zone }, place) => {
        const body = { settings: { origin: place % 10 === 0 ? BROKEN : BETTER }, bake: 0 };
        const params = { org: stack.org, zone };
        const { id } = await stack.client.call('startRollout', { params, body });
        return (await stack.client.waitForRollout({ ...params, rollout: id, timeoutMs: 100_000 }))
          .outcome;
      }),
    );
    expect(outcomes).toEqual(
      names.map((_name, place) => (place % 10 === 0 ? 'withdrawn' : 'completed')),
    );
  });
});

describe('the nodes of a wave', () => {
  test('are canaries first, and never sick, drained or too old', async () => {
    const scene = await rolloutScene(stack, 6);
    const [failing, rejecting, drained, old, canary] = scene.nodes;
    for (const node of [failing, rejecting, drained, old, canary]) await scene.markCanary(node);
    failing.change({ error: 'disk full' });
    rejecting.change({ refuses: () => 'no' });
    old.change({ capabilities: [] });
    await stack.operator.call('drainNode', { params: { node: drained.id }, body: { for: '1h' } });
    await scene.zone.change();
    await eventually(async () => {
      const { nodes } = await stack.operator.call('getFleet', { query: { pool: scene.pools[0] } });
      expect(nodes.slice(0, 4)).toMatchObject([
        { config_error: 'disk full' },
        { rejected_count: 1 },
        {},
        { capabilities: [] },
      ]);
    });

    const rollout = await scene.start({ ...TO_BETTER, waves: [1, 4, 5] });
    const paused = await scene.until(rollout, { state: 'paused' });
    expect(paused.why).toMatch(/^Wave 3 is empty/);
    expect(paused.waves.map(({ nodes }) => nodes)).toEqual([
      [canary.name],
      [scene.nodes[5].name],
      [],
    ]);
    expect(scene.holders(rollout)).toEqual(scene.nodes.slice(4));
  });

  test('begin with one that can run the checks, even if the canary cannot', async () => {
    const scene = await rolloutScene(stack, 2);
    const [canary, proxy] = scene.nodes;
    await scene.markCanary(canary);
    canary.change({ capabilities: ['rollouts'], canCheck: false });
    await eventually(async () => {
      const { nodes } = await stack.operator.call('getFleet', { query: { node: canary.id } });
      expect(nodes).toMatchObject([{ capabilities: ['rollouts'] }]);
    });
    const rollout = await scene.start({ settings: { origin: BROKEN }, waves: [1] });
    const params = { ...scene.params, rollout: rollout.id };
    const ended = await stack.client.call('getRollout', { params, query: { wait: 60 } });
    expect(ended).toMatchObject({ state: 'aborted', waves: [{ nodes: [proxy.name] }] });
  });

  test('do not include one that joins meanwhile, even on a copy of a canary', async () => {
    const scene = await rolloutScene(stack, 2);
    const rollout = await scene.start({ ...TO_BETTER, manual: true });
    await scene.until(rollout, PAUSED_AT_ONE);
    const [{ applied, wanted, served }] = scene.holders(rollout);
    const fresh = (await scene.addNode()).start();
    const copy = Object.assign(await scene.addNode(), {
      applied,
      wanted: new Map(wanted),
      served: new Map(served),
    });
    copy.start();
    await eventually(() =>
      expect([fresh, copy].map((node) => node.originOf(scene.zone.id))).toEqual([GOOD, GOOD]),
    );
  });

  test('are the only ones that are sent anything, beside those that count traffic', async () => {
    const scene = await rolloutScene(stack, 3);
    const [canary, bystander, control] = scene.nodes;
    await scene.markCanary(canary);
    bystander.change({ capabilities: ['rollouts'] });
    await eventually(async () => {
      const { nodes } = await stack.operator.call('getFleet', { query: { node: bystander.id } });
      expect(nodes).toMatchObject([{ capabilities: ['rollouts'], status: 'synced' }]);
    });
    const answers = bystander.answers.length;
    const rollout = await scene.start({ settings: { origin: BROKEN } });
    await scene.until(rollout, { withdrawn: true });
    expect(bystander.answers).toHaveLength(answers);
    expect(control.received.filter((zone) => zone.rollout)).toMatchObject([
      { settings: { origin: GOOD }, rollout: { trial: false } },
    ]);
  });
});

test('a paused rollout shows in the metrics and to the operator', async () => {
  const scene = await rolloutScene(stack, 2);
  const paused = () => readMetric(stack.url, 'tidemark_rollouts{state="paused"}');
  const before = await paused();
  const rollout = await scene.start({ ...TO_BETTER, bake: '1h' });
  expect(await scene.act('pause', rollout)).toMatchObject({
    state: 'paused',
    why: 'Paused by deploy',
  });
  const { rollouts } = await stack.operator.call('getFleet');
  expect(rollouts).toContainEqual(
    expect.objectContaining({ org: 'acme', zone: scene.zone.name, state: 'paused' }),
  );
  expect(await paused()).toBe(before + 1);
});

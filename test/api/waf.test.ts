import { afterAll, beforeAll, expect, test } from 'vitest';
import { rolloutScene } from '../rollouts/scene.ts';
import { CAPABILITIES } from '../rollouts/trial-node.ts';
import { eventually } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

const DEFAULTS = { waf_mode: 'block', waf_exclusions: [], max_body_mb: 16 };

test('the settings are versioned, need a capability, and are rolled back and staged', async () => {
  const scene = await rolloutScene(stack, 1);
  const { params, nodes, zone } = scene;
  const settingsNow = async () => (await stack.client.call('getZone', { params })).settings;
  expect(await settingsNow()).toMatchObject(DEFAULTS);

  const exclusion = { rule: 942100, path: '/a', field: 'text' };
  const settings = { waf_mode: 'detect', max_body_mb: 50, waf_exclusions: [exclusion, exclusion] };
  expect((await scene.set({ settings })).diff.settings).toEqual([
    { name: 'max_body_mb', before: '16', after: '50' },
    { name: 'waf_exclusions', before: null, after: 'rule 942100 in ARGS:text at /a' },
    { name: 'waf_mode', before: 'block', after: 'detect' },
  ]);
  expect((await scene.set({ settings })).changed).toBe(false);
  await scene.set({ settings: { waf_level: 'low' } });
  expect(await settingsNow()).toMatchObject({ waf_mode: 'detect', max_body_mb: 50 });
  await eventually(async () =>
    expect((await zone.row(nodes[0])).rejection.reason).toContain(
      'max_body_mb, waf_exclusions, waf_mode',
    ),
  );
  expect((await zone.propagation()).propagated).toBe(false);
  nodes[0].change({ capabilities: [...CAPABILITIES, ...Object.keys(DEFAULTS)] });
  await scene.settle();

  const rollout = await scene.start({ settings: { waf_mode: 'block' }, manual: true });
  await scene.until(rollout, { state: 'paused' });
  expect(nodes[0].served.get(zone.id).settings).toMatchObject({
    waf_mode: 'block',
    max_body_mb: 50,
  });
  await stack.client.call('rollback', { params, body: { version: 2 } });
  expect(await settingsNow()).toMatchObject(DEFAULTS);
  await scene.settle();
  expect(Object.keys(nodes[0].served.get(zone.id).settings).sort()).toEqual([
    'origin',
    'waf_level',
  ]);
});

test('a bad setting is refused with its field and the cause', async () => {
  const { zone } = await setScene(stack);
  const excluding = (fields: object) => ({ waf_exclusions: [{ rule: 942100, ...fields }] });
  const cases = [
    [{ waf_mode: 'log' }, 'waf_mode', 'detect'],
    [{ max_body_mb: 0 }, 'max_body_mb', 'from 1 to 1024'],
    [{ max_body_mb: 1.5 }, 'max_body_mb', 'whole number'],
    [{ waf_exclusions: Array(101).fill({ rule: 942100 }) }, 'waf_exclusions', 'at most 100'],
    [excluding({ rule: 949110 }), 'waf_exclusions[0].rule', 'cannot be excluded'],
    [excluding({ rule: 1 }), 'waf_exclusions[0].rule', "operator's rules"],
    [excluding({ path: 'contact' }), 'waf_exclusions[0].path', 'begin with /'],
    [excluding({ path: '/a?b=1' }), 'waf_exclusions[0].path', 'no query'],
    [excluding({ path: '/a"\nSecRuleEngine Off' }), 'waf_exclusions[0].path', 'percent-encoded'],
    [excluding({ field: 'TX:anomaly_score' }), 'waf_exclusions[0].field', 'must be like'],
    [excluding({ field: 'a,ctl:ruleEngine=Off' }), 'waf_exclusions[0].field', 'must be like'],
  ] as const;
  for (const [settings, field, cause] of cases) {
    expect(await stack.request('PATCH', zone.path, { body: { settings } })).toMatchObject({
      status: 422,
      body: { errors: [{ field: `settings.${field}`, message: expect.stringContaining(cause) }] },
    });
  }
});

test('a request is kept with all its events, or not at all', async () => {
  const { zone, node } = await setScene(stack);
  const events = Array.from({ length: 300 }, (_event, place) => ({
    ...{ zone_id: zone.id, request_id: `${Math.floor(place / 3)}`.padStart(32, '0'), rule: place },
    ...{ blocked: true, message: '', field: null, method: 'GET', path: '/' },
  }));
  await stack.request('POST', '/v1/edge/waf-events', { token: node.token, body: { events } });
  const kept = await eventually(async () => {
    const { items } = (await stack.request('GET', `${zone.path}/waf/events?limit=1000`)).body;
    expect(items).not.toEqual([]);
    return items;
  });
  expect(kept).toHaveLength(102);
});

test("events are kept by zone, from its own nodes alone, and a flood pushes out no other's", async () => {
  const [quiet, flooded] = [await setScene(stack), await setScene(stack)];
  const idOf = (number: number) => number.toString(16).padStart(32, '0');
  const eventOf = ({ zone }, number: number, fields = {}) => ({
    ...{ zone_id: zone.id, request_id: idOf(number), blocked: true, rule: 942100 },
    ...{ message: 'SQL', field: 'ARGS:q', method: 'GET', path: '/find', ...fields },
  });
  const report = ({ node }, events: object[]) =>
    stack.request('POST', '/v1/edge/waf-events', { token: node.token, body: { events } });
  const read = async ({ zone }, query = '') =>
    (await stack.request('GET', `${zone.path}/waf/events?${query}`)).body;

  await report(quiet, [
    eventOf(quiet, 1),
    eventOf(quiet, 2, { path: '/cut…' }),
    eventOf(quiet, 3, { rule: 7 }),
  ]);
  await report(flooded, [eventOf(quiet, 4)]);
  await report(flooded, [eventOf(flooded, 5)]);
  const flood = Array.from({ length: 500 }, (_event, place) => eventOf(flooded, 100 + place));
  await eventually(async () => {
    await report(flooded, flood);
    const kept = await read(flooded, 'limit=1000');
    expect([kept.items.length, kept.more]).toEqual([1000, false]);
    expect((await read(flooded, `request_id=${idOf(5)}`)).items).toEqual([]);
  });

  expect((await read(quiet, 'since=1h')).items).toMatchObject([
    { request_id: idOf(3), exclusion: null },
    { request_id: idOf(2), exclusion: null },
    { node: quiet.node.name, exclusion: { rule: 942100, path: '/find', field: 'ARGS:q' } },
  ]);
  expect(await read(quiet, 'limit=1')).toMatchObject({ items: [{}], more: true });
  expect((await read(quiet, 'since=2100-01-01T00:00:00Z')).items).toEqual([]);
  expect((await read(quiet, 'since=lately')).errors).toMatchObject([{ field: 'since' }]);
});

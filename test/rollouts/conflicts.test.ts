import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { eventually } from '../support/processes.ts';
import { addZone } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { rolloutScene, TO_BETTER } from './scene.ts';
import { BETTER, BROKEN, GOOD } from './trial-node.ts';

let stack: Stack;

beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

const WWW = { op: 'set', name: 'www', type: 'A', content: ['192.0.2.1'] };
const CHANGE = { ...TO_BETTER, changes: [WWW] };

async function pausedRollout() {
  const scene = await rolloutScene(stack, 2);
  const rollout = await scene.start({ ...CHANGE, manual: true, waves: [1] });
  await scene.until(rollout, { state: 'paused', wave: 1 });
  return { scene, rollout, canary: scene.holders(rollout)[0] };
}

describe('a second change during a rollout', () => {
  test('reaches every node without the trial, and both survive', async () => {
    const { scene, rollout, canary } = await pausedRollout();
    const challenge = { op: 'add', name: '_acme-challenge', type: 'TXT', value: 'x' };
    expect(await scene.set({ changes: [challenge], settings: { waf_level: 'low' } })).toMatchObject(
      { version: 3, notices: [] },
    );
    await scene.settle();
    for (const node of scene.nodes) {
      const { settings, records } = node.served.get(scene.zone.id);
      expect(settings).toEqual({ waf_level: 'low', origin: node === canary ? BETTER : GOOD });
      expect(records.map(({ name }) => name)).toEqual([
        '_acme-challenge',
        ...(node === canary ? ['www'] : []),
      ]);
    }

    const { rollout: _role, ...trial } = canary.served.get(scene.zone.id);
    await scene.act('resume', rollout);
    await scene.until(rollout, { state: 'completed', version: 4 });
    await scene.settle();
    const other = scene.nodes.find((node) => node !== canary);
    const serial = expect.toSatisfy((committed) => committed > trial.serial);
    await eventually(() =>
      expect(other.served.get(scene.zone.id)).toEqual({ ...trial, version: 4, serial }),
    );
  });

  test.for([
    ['also sets origin', 'PATCH', '', { settings: { origin: BROKEN } }],
    ['also sets origin', 'PATCH', '', { settings: { origin: GOOD } }],
    ['also changes www/A', 'PUT', '/records/WWW/a', { content: ['192.0.2.9'] }],
    ['also changes www/A', 'DELETE', '/records/www/A', {}],
    ['adds www/CNAME', 'PUT', '/records/www/CNAME', { content: ['other.example.'] }],
    ['rolls back to version 2', 'POST', '/rollback', { version: 2 }],
    ['deletes the zone', 'DELETE', '', {}],
  ] as const)(
    'aborts it if it %s (%s %s), and its wait outlasts the trial',
    async ([why, method, path, body]) => {
      const { scene, rollout, canary } = await pausedRollout();
      const notices = [expect.stringContaining(`aborts rollout ${rollout.id}, since it ${why}`)];
      const preview = await stack.request(method, `${scene.zone.path}${path}?dry_run=true`, {
        body,
      });
      expect(preview.body.notices).toEqual(notices);
      expect((await scene.read(rollout)).state).toBe('paused');

      await canary.stop();
      const change = await stack.request(method, scene.zone.path + path, { body });
      expect(change.body).toMatchObject({ version: 3, changed: true, notices });
      expect(await scene.read(rollout)).toMatchObject({
        state: 'aborted',
        why: expect.stringContaining(`Version 3, by deploy, ${why}`),
      });
      expect((await scene.zone.propagation()).propagated).toBe(false);
      canary.start();
      await scene.settle();
      expect(scene.origins()).not.toContain(BETTER);
      await scene.until(rollout, { withdrawn: true });
    },
  );

  test('aborts it if it imports the zone file from before', async () => {
    const { scene, rollout } = await pausedRollout();
    const path = `${scene.zone.path}/zonefile`;
    const imported = await stack.request('PUT', path, {
      body: '@ 300 TXT "a"\n',
      headers: { 'content-type': 'text/dns' },
    });
    expect(imported.body.notices).toContainEqual(expect.stringContaining('replaces all records'));
    expect((await scene.read(rollout)).state).toBe('aborted');
  });

  test('is refused if it is a rollout too, unless it replaces the first', async () => {
    const { scene, rollout } = await pausedRollout();
    const second = { settings: { waf_level: 'high' } };
    await expect(scene.start(second)).rejects.toMatchObject({
      status: 409,
      code: 'rollout_in_progress',
    });
    const replacement = await scene.start({ ...second, replace: true });
    expect((await scene.until(rollout, { withdrawn: true })).why).toContain(
      `replaced it with rollout ${replacement.id}`,
    );
    await scene.until(replacement, { state: 'completed' });
    const zone = await stack.client.call('getZone', { params: scene.params });
    expect(zone).toMatchObject({ settings: { waf_level: 'high', origin: GOOD }, record_count: 0 });

    const first = await stack.client.call('listRollouts', {
      params: scene.params,
      query: { limit: 1 },
    });
    const query = { limit: 1, cursor: first.next_cursor };
    const next = await stack.client.call('listRollouts', { params: scene.params, query });
    expect([first, next]).toMatchObject([
      { items: [{ id: replacement.id }] },
      { items: [{ id: rollout.id }], next_cursor: null },
    ]);
  });
});

describe('starting', () => {
  test('honours dry_run, If-Match and Idempotency-Key', async () => {
    const scene = await rolloutScene(stack, 1);
    const post = (query: string, headers = {}) =>
      stack.request('POST', `${scene.zone.path}/rollouts${query}`, { body: CHANGE, headers });
    const preview = await post('?dry_run=true');
    expect(preview).toMatchObject({
      status: 200,
      body: { dry_run: true, diff: { record_sets: { added: 1 } } },
    });
    expect((await post('', { 'if-match': '"1"' })).status).toBe(412);
    expect((await stack.client.call('listRollouts', { params: scene.params })).items).toEqual([]);

    const headers = { 'if-match': preview.headers.get('etag'), 'idempotency-key': 'once' };
    const [first, repeat] = await Promise.all([post('', headers), post('', headers)]);
    expect(first).toMatchObject({
      status: 201,
      body: { bake_seconds: 30, waves: [{ size: '1' }, { size: '10%' }, { size: '50%' }] },
    });
    expect(repeat.body).toEqual(first.body);
  });

  test('refuses a bad plan with the field and the cause', async () => {
    const scene = await rolloutScene(stack, 1);
    const child = await addZone(stack, `shop.${scene.zone.name}`, scene.pools);
    const checkOf = (fields: object) => ({ checks: [{ path: '/', ...fields }] });
    const cases = [
      [{ waves: [5, 2] }, 'waves[1]', '2 does not grow from 5'],
      [{ waves: ['10%', 3, '10%'] }, 'waves[2]', 'does not grow'],
      [{ waves: ['100%', 5] }, 'waves[1]', 'does not grow'],
      [{ waves: ['0'] }, 'waves[0]', 'number of nodes'],
      [{ waves: ['150%'] }, 'waves[0]', 'share'],
      [{ waves: [] }, 'waves', 'at least one'],
      [{ bake: 'soon' }, 'bake', 'not a duration'],
      [{ bake: '2d' }, 'bake', 'at most 24h'],
      [{ settings: { origin: GOOD } }, 'settings', 'nothing to roll out'],
      [{ settings: undefined }, 'changes', 'nothing to roll out'],
      [{ settings: { origin: 'ftp://x.example' } }, 'settings.origin', 'http'],
      [{ pools: ['default'] }, 'pools', 'cannot be staged'],
      [{ changes: [{ ...WWW, content: ['nonsense'] }] }, 'changes[0].content[0]', 'IPv4'],
      [checkOf({ host: 'other.example' }), 'checks[0].host', 'not a host of the zone'],
      [checkOf({ host: `evil${scene.zone.name}` }), 'checks[0].host', 'not a host of the zone'],
      [checkOf({ host: `api.${child.name}` }), 'checks[0].host', 'not a host of the zone'],
      [checkOf({ path: '/a\r\nHost: x' }), 'checks[0].path', 'percent-encoded'],
      [checkOf({ status: 42 }), 'checks[0].status', '200 to 599'],
    ] as const;
    for (const [fields, field, cause] of cases) {
      const errors = [{ field, message: expect.stringContaining(cause) }];
      await expect(scene.start({ ...TO_BETTER, ...fields })).rejects.toMatchObject({
        status: 422,
        errors,
      });
    }
  });
});

test.for(['zone', 'organisation'])(
  'a policy of the %s holds back only direct changes of settings',
  async (holder) => {
    const scene = await rolloutScene(stack, 1);
    const path = `${holder === 'zone' ? scene.zone.path : '/v1/orgs/acme'}/rollout-policy`;
    const require = (require_rollouts: boolean) =>
      stack.request('PUT', path, { body: { require_rollouts } });
    expect((await stack.request('GET', path)).body).toEqual({
      require_rollouts: false,
      in_force: false,
    });
    await require(true);
    onTestFinished(async () => void (await require(false)));

    await expect(scene.set(TO_BETTER)).rejects.toMatchObject({
      status: 409,
      code: 'rollout_required',
    });
    await expect(scene.set({ ...TO_BETTER, now: true })).rejects.toMatchObject({
      errors: [{ field: 'reason' }],
    });
    await scene.set({ changes: [WWW], settings: { origin: GOOD } });
    await scene.set({ ...TO_BETTER, now: true, reason: 'Outage' });
    await stack.client.call('rollback', { params: scene.params, body: { version: 3 } });
    await scene.until(await scene.start(), { state: 'completed', version: 6 });
    const { items } = await stack.client.call('listVersions', { params: scene.params });
    expect(items.filter((version) => version.skipped_rollout)).toMatchObject([
      { version: 4, reason: 'Outage' },
    ]);
  },
);

test('a node that may still serve an aborted trial is not converged', async () => {
  const { scene, rollout, canary } = await pausedRollout();
  await canary.stop();
  await scene.act('abort', rollout);
  expect(await scene.set({ settings: { origin: GOOD } })).toMatchObject({ changed: false });
  expect((await scene.zone.propagation()).propagated).toBe(false);
  const row = { status: 'pending', reason: 'aborted_trial', blocks: true };
  expect(await scene.zone.row(canary)).toMatchObject(row);

  const restartedAtMs = Date.now();
  canary.start();
  await scene.settle();
  const { cached_until } = await scene.zone.propagation();
  expect(Date.parse(cached_until)).toBeGreaterThanOrEqual(restartedAtMs + 300_000);
});

test('an upload aborts a rollout that turns TLS off', async () => {
  const scene = await rolloutScene(stack, 1);
  async function upload() {
    const { certificatePem, keyPem } = await issueCertificate('site', { names: [scene.zone.name] });
    const body = { certificate: certificatePem, key: keyPem };
    return stack.client.call('uploadCertificate', { params: scene.params, body });
  }
  await upload();
  const rollout = await scene.start({ settings: { tls: 'off' }, manual: true });
  expect((await upload()).notices).toContainEqual(expect.stringContaining('aborts rollout'));
  expect((await scene.read(rollout)).state).toBe('aborted');
});

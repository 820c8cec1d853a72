import { TidemarkClient } from '@tidemark/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { eventually } from '../support/processes.ts';
import { addZone, setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

async function issue(limits: object) {
  const body = { name: 'narrow', role: 'write', ...limits };
  const issued = await stack.operator.call('createOrgToken', { params: { org: stack.org }, body });
  const send = (method: string, path: string, body?: unknown, headers = {}) =>
    stack.request(method, path, { token: issued.token, body, headers });
  return { ...issued, send };
}

test("a zone's token lists only that zone, and can neither make nor replay a change of another", async () => {
  const [own, other] = [
    await addZone(stack, 'own.test', ['default']),
    await addZone(stack, 'sub.own.test', ['default']),
  ];
  for (const zone of [own, other]) {
    const { certificatePem: certificate, keyPem: key } = await issueCertificate('site', {
      names: [zone.name],
    });
    await stack.request('PUT', `${zone.path}/certificate`, { body: { certificate, key } });
  }
  const { send } = await issue({ zones: ['Own.Test.', 'later.test'] });
  for (const list of ['zones', 'zones?stuck=true', 'certificates', 'audit']) {
    const { items } = (await send('GET', `/v1/orgs/acme/${list}`)).body;
    expect(new Set(items.map((item) => item.subject ?? item.zone ?? item.name)), list).toEqual(
      new Set([own.name]),
    );
  }
  expect((await send('GET', '/v1/orgs/acme/pools')).body.items).toMatchObject([{ zones: 1 }]);

  const create = async (name: string) =>
    (await send('POST', '/v1/orgs/acme/zones', { name })).status;
  expect([await create('later.test'), await create('third.test')]).toEqual([201, 403]);
  const challenge = { fqdn: '_acme-challenge.sub.own.test.', value: 'v' };
  expect((await send('POST', '/v1/acme/present?wait=0', challenge)).status).toBe(404);

  const [headers, body] = [{ 'idempotency-key': 'shared' }, { settings: { waf_level: 'low' } }];
  await stack.request('PATCH', other.path, { body, headers });
  expect((await send('PATCH', other.path, body, headers)).body.code).toBe('idempotency_key_reused');
});

test("a records' token changes those records by any route, and nothing else by any", async () => {
  const { zone } = await setScene(stack);
  await zone.change('kept');
  const { send } = await issue({ records: ['_ACME-challenge*/txt'] });
  const add = (name: string, type = 'TXT') => ({ op: 'add', name, type, value: 'a.example.' });
  const file = { 'content-type': 'text/dns' };
  const challenge = (name: string) => ({ fqdn: `${name}.${zone.name}.`, value: 'v' });

  const refused = [
    await send('POST', `${zone.path}/changes`, { changes: [add('_acme-challenge'), add('www')] }),
    await send('POST', `${zone.path}/changes`, { changes: [add('_acme-challenge', 'CNAME')] }),
    await send('POST', `${zone.path}/changes`, { changes: [add('x_acme-challenge')] }),
    await send('POST', `${zone.path}/changes`, { records: [] }),
    await send('POST', `${zone.path}/changes?dry_run=true`, { settings: { waf_level: 'off' } }),
    await send('PATCH', zone.path, { add_pools: ['default'] }),
    await send('DELETE', `${zone.path}/records/@/TXT`),
    await send('PUT', `${zone.path}/zonefile`, '_acme-challenge 60 TXT "a"\n', file),
    await send('POST', `${zone.path}/rollback`, { version: 1 }),
    await send('POST', `${zone.path}/rollouts`, { changes: [add('www')] }),
    await send('POST', '/v1/acme/present?wait=0', challenge('www')),
    await send('POST', '/v1/acme/cleanup', challenge('www')),
    await send('DELETE', zone.path),
    await send('POST', '/v1/orgs/acme/zones', { name: 'new.test', pools: [] }),
  ];
  const refusal = {
    status: 403,
    detail: expect.stringContaining('limited to _acme-challenge*/TXT'),
  };
  expect(refused.map(({ body }) => body)).toMatchObject(refused.map(() => refusal));
  expect((await zone.propagation()).desired_version).toBe(2);

  const allowed = [
    await send('POST', `${zone.path}/changes`, { changes: [add('_acme-challenge.www')] }),
    await send(
      'PUT',
      `${zone.path}/zonefile`,
      '@ 300 TXT "kept"\n_acme-challenge 60 TXT "a"\n',
      file,
    ),
    await send('POST', `${zone.path}/rollback`, { version: 2 }),
  ];
  expect(allowed.map(({ body }) => body.version)).toEqual([3, 4, 5]);
  expect((await send('POST', '/v1/acme/cleanup', challenge('_acme-challenge'))).status).toBe(200);

  const staged = { settings: { waf_level: 'low' }, changes: [add('_acme-challenge')] };
  const { id } = (await stack.request('POST', `${zone.path}/rollouts`, { body: staged })).body;
  const steering = [
    ...['pause', 'resume', 'promote', 'abort'].map((act) =>
      send('POST', `${zone.path}/rollouts/${id}/${act}`),
    ),
    send('POST', `${zone.path}/changes`, { changes: [add('_acme-challenge')] }),
    send('POST', `${zone.path}/rollouts`, { changes: [add('_acme-challenge.b')], replace: true }),
  ];
  for (const { body } of await Promise.all(steering))
    expect(body.detail).toContain('a rollout that changes waf_level');
});

test.for([
  [{ records: ['www'] }, 'must be name/TYPE'],
  [{ records: ['www.example.com./A'] }, 'relative to the zone'],
  [{ records: ['www.example.com/A'], zones: ['example.com'] }, 'leave out example.com'],
  [{ records: ['*a*b*/A'] }, '2 `*` at most'],
  [{ records: ['www/AA'] }, 'not a supported record type'],
  [{ records: ['www/A'], role: 'read' }, 'a read token makes none'],
  [{ zones: ['not a zone'] }, 'zones, item 1'],
  [{ zones: [] }, 'zones'],
] as const)('%j is refused', async ([limits, cause]) => {
  await expect(issue(limits)).rejects.toThrow(cause);
});

test('an expiry ends an open stream and every later request', async () => {
  const { zone } = await setScene(stack);
  const { token, send } = await issue({ expires_in: '3s' });
  const stream = new TidemarkClient({ url: stack.url, token }).watchPropagation({
    org: stack.org,
    zone: zone.id,
  });
  expect((await stream.next()).value.propagated).toBe(true);
  const reading = async () => {
    for await (const answer of stream) expect(answer.zone_id).toBe(zone.id);
  };
  await expect(reading()).rejects.toThrow();
  for (const path of [zone.path, `${zone.path}/propagation`])
    expect((await send('GET', path)).status).toBe(401);
});

test('a rotation keeps the limits, and a use at either service is shown', async () => {
  const { zone } = await setScene(stack);
  const [atConfig, atPropagation] = [await issue({}), await issue({ zones: [zone.name] })];
  const params = { token: atPropagation.id };
  const rotated = await stack.operator.call('rotateToken', { params });
  expect(rotated).toMatchObject({ zones: [zone.name], created_by: 'operator', last_used_at: null });

  await atConfig.send('GET', zone.path);
  await zone.propagation('', rotated.token);
  await eventually(async () => {
    for (const { id: token } of [atConfig, atPropagation]) {
      expect(
        (await stack.operator.call('getToken', { params: { token } })).last_used_at,
      ).not.toBeNull();
    }
  });
  expect((await stack.request('GET', '/v1/orgs/acme/zones', rotated)).body.items).toHaveLength(1);
});

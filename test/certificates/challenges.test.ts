import { afterAll, beforeAll, expect, test } from 'vitest';
import { startOrigin } from '../edges/real-edge.ts';
import { rolloutScene } from '../rollouts/scene.ts';
import { eventually } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { addZone } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { sceneOn } from './scene.ts';

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

function send(route: string, body: object, token = stack.token) {
  const headers = { authorization: `Basic ${btoa(`lego:${token}`)}` };
  return stack.request('POST', `/v1/acme/${route}`, { token: null, headers, body });
}

test("a challenge is answered once every node has it, and is none of the owner's records", async () => {
  const { zone, nodes, params, set } = await rolloutScene(stack, 2);
  await set({ changes: [{ op: 'add', name: '_acme-challenge', type: 'TXT', value: 'own' }] });
  await stack.request('PUT', `${zone.path}/rollout-policy`, { body: { require_rollouts: true } });
  const fqdn = `_acme-challenge.${zone.name}.`;
  const served = () =>
    nodes.map(
      (node) =>
        node.served.get(zone.id).records.find(({ name }) => name === '_acme-challenge')?.content,
    );

  expect(await send('present', { fqdn, value: 'apex' })).toMatchObject({
    status: 200,
    body: { fqdn, value: 'apex' },
  });
  await send('present', { fqdn: fqdn.toUpperCase(), value: 'wildcard' });
  expect(served()).toEqual(nodes.map(() => ['own', 'apex', 'wildcard']));
  expect((await stack.client.call('listRecords', { params })).items).toMatchObject([
    { content: ['own'] },
  ]);

  await stack.client.call('rollback', { params, body: { version: 2 } });
  await eventually(() => expect(served()).toEqual(nodes.map(() => ['apex', 'wildcard'])));
  for (const value of ['apex', 'wildcard', 'apex'])
    expect((await send('cleanup', { fqdn, value })).status).toBe(200);
  await eventually(() => expect(served()).toEqual([undefined, undefined]));

  await nodes[0].stop();
  expect(await send('present?wait=1', { fqdn, value: 'late' })).toMatchObject({
    status: 409,
    body: {
      code: 'not_propagated',
      detail: expect.stringContaining(`Behind: ${nodes[0].name} (has confirmed version`),
    },
  });
});

test('a challenge that no edge would answer is refused with the cause', async () => {
  const { zone, params, set } = await rolloutScene(stack, 1);
  const changes = [
    { op: 'add', name: '_acme-challenge.alias', type: 'CNAME', value: 'other.example.' },
    { op: 'add', name: 'away', type: 'NS', value: 'ns.other.example.' },
  ];
  await set({ changes });
  await addZone(stack, `unserved.${zone.name}`, []);
  await stack.operator.call('createOrg', { body: { name: 'rival' } });
  const body = { name: 'rival', role: 'write' } as const;
  const rival = await stack.operator.call('createOrgToken', { params: { org: 'rival' }, body });
  const present = async (host: string, fields = {}, token?: string) =>
    (await send('present', { fqdn: `_acme-challenge.${host}.`, value: 'v', ...fields }, token)).body
      .detail;

  expect(await present(`alias.${zone.name}`)).toContain('alias/CNAME');
  expect(await present(`www.away.${zone.name}`)).toContain('away/NS');
  expect(await present(`unserved.${zone.name}`)).toContain('The zone has no pools.');
  const staged = [{ op: 'add', name: '_acme-challenge.trial', type: 'CNAME', value: 'a.example.' }];
  await stack.client.call('startRollout', { params, body: { changes: staged, manual: true } });
  expect(await present(`trial.${zone.name}`)).toContain('trial/CNAME');
  expect(await present(`*.${zone.name}`)).toContain('wildcard');
  expect(await present(zone.name, { value: '"a b"' })).toContain('base64url');
  expect(await present('unknown.example')).toContain("None of this token's zones");
  expect(await present(zone.name, {}, rival.token)).toContain("None of this token's zones");
  expect(await present(zone.name, {}, 'wrong')).toContain('The token is unknown');
  const headers = { authorization: `Basic ${btoa(`a:${stack.token}`)}` };
  expect((await stack.request('GET', zone.path, { token: null, headers })).status).toBe(401);
});

test('a challenge takes no name away from a wildcard', async () => {
  const { startNode, createSite } = sceneOn(() => stack);
  const edge = await startNode('dns', 'dns', ({ nsd }) => ({ nsd }));
  await createSite('w.example', 'dns', null, ['*', '*.own']);
  for (const name of ['_acme-challenge.a.shop', '_acme-challenge.b.own', 'target'])
    expect((await send('present', { fqdn: `${name}.w.example`, value: 'v' })).status).toBe(200);

  const resolver = edge.resolver();
  for (const host of ['shop', 'a.shop', 'x.shop', 'x.a.shop', 'b.own', 'target'])
    expect(await resolver.resolve4(`${host}.w.example`), host).toEqual(['192.0.2.1']);
  expect(await resolver.resolveTxt('target.w.example')).toEqual([['v']]);
});

test('a node that only proxies is no proof that a challenge can be looked up', async () => {
  const { startNode, createSite } = sceneOn(() => stack);
  await startNode('web', 'web', ({ nginx }) => ({ nginx }));
  await createSite('web.example', 'web', await startOrigin());
  const { body } = await send('present', { fqdn: '_acme-challenge.web.example', value: 'v' });
  expect(body.detail).toContain('there is no dns node in its pools (web)');
});

test('presenting a challenge again extends its life, and no webhook waits for a challenge', async () => {
  const { zone } = await rolloutScene(stack, 1);
  const sql = (text: string) => query(stack.databaseUrl, text);
  await sql(`INSERT INTO webhooks (id, origin, endpoint, events, format)
    VALUES (gen_random_uuid(), 'https://hooks.invalid', '', '{zone.propagated}', 'json')`);
  const challenge = { fqdn: `_acme-challenge.${zone.name}`, value: 'again' };
  const presentAndReadExpiry = async () => {
    await send('present', challenge);
    return (await sql(`SELECT challenges FROM zones WHERE id = '${zone.id}'`))[0].challenges[0]
      .expiresAtMs;
  };
  const first = await presentAndReadExpiry();
  expect(await presentAndReadExpiry()).toBeGreaterThan(first);
  expect(await sql('SELECT FROM awaited_versions UNION ALL SELECT FROM deliveries')).toEqual([]);
  await sql('DELETE FROM webhooks');
});

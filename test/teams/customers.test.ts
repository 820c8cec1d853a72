import { TidemarkClient } from '@tidemark/client';
import { expect, test } from 'vitest';
import { dnsClient, keyOfToken } from '../dns-updates/client.ts';
import { outcomeOf, recordSet, zoneOn } from '../route53/scene.ts';
import { addZone, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { addOrg, clientOf, ctl, dnsPort, stack, useStack } from './customer-scene.ts';

useStack();

test('the fleet-wide reader finds any zone with the CLI, and changes nothing', async () => {
  const { zone, node } = await setScene(stack);
  await addOrg('second');
  const reader = (await ctl('tokens create noc --role read --all-orgs')).stdout.trim();
  expect((await ctl(`zones propagation ${zone.name}`, reader)).stdout).toContain(node.name);
  for (const words of [
    'nodes list',
    'orgs list',
    'tokens list',
    'audit',
    'attention',
    'zones list --all-orgs',
  ])
    expect((await ctl(words, reader)).code, words).toBe(0);
  for (const words of [
    `zones delete ${zone.name} --yes`,
    `nodes drain ${node.name} --for 1h --yes`,
  ])
    expect((await ctl(words, reader)).stderr, words).toContain('not read');
});

test('an organisation uses and sees only its pools, by any protocol', async () => {
  for (const pool of ['bound-a', 'bound-b', 'hidden'])
    await ScriptedNode.create(stack, `${pool}-1`, pool);
  const { client, aws, params } = await addOrg('bound', { pools: ['bound-b', 'bound-a'] });
  expect((await client.call('listOrgPools', { params })).items.map(({ name }) => name)).toEqual([
    'bound-a',
    'bound-b',
  ]);
  const create = (pools?: string[]) =>
    client.call('createZone', { params, body: { name: 'bound.example', pools } });
  const refusalOf = (pool: string) =>
    create([pool]).catch((error) => error.detail.replace(pool, 'P'));
  expect(await refusalOf('hidden')).toBe(await refusalOf('no-such'));
  expect(await refusalOf('hidden')).toContain('has bound-a, bound-b');
  const hosted = { Name: 'aws.example', CallerReference: 'r', DelegationSetId: 'hidden' };
  expect(await outcomeOf(aws.createHostedZone(hosted))).toContain('unknown pool');
  expect((await create()).diff.pools.after).toEqual(['bound-a', 'bound-b']);

  expect((await ctl('orgs set bound pools=bound-a')).stderr).toContain('has zones in bound-b');
  const inZone = { ...params, zone: 'bound.example' };
  await client.call('updateZone', { params: inZone, body: { remove_pools: ['bound-b'] } });
  expect((await ctl('orgs set bound pools=bound-a')).stdout).toMatch(/Pools +bound-a\n/);
  await expect(client.call('rollback', { params: inZone, body: { version: 1 } })).rejects.toThrow(
    'unknown pool',
  );
  expect((await ctl('orgs set bound pools=*')).stdout).toMatch(/Pools +any\n/);
});

test('without create_zones it only changes its zones, and while suspended only reads, by any protocol', async () => {
  const { client, aws, token, params } = await addOrg('held', { create_zones: false });
  const body = { name: 'held.example' };
  await expect(client.call('createZone', { params, body })).rejects.toThrow('Only the operator');
  expect(await outcomeOf(aws.createHostedZone({ Name: body.name, CallerReference: 'r' }))).toMatch(
    /^AccessDenied/,
  );
  await stack.operator.call('createZone', { params, body });
  const hosted = zoneOn(aws, (await aws.listHostedZones({})).HostedZones[0].Id);
  const dns = dnsClient(dnsPort, keyOfToken(token));
  const tryChanges = async () => [
    await outcomeOf(hosted.change('UPSERT', recordSet('a.held.example', 'A', '192.0.2.1'))),
    await dns.update(body.name, '+b A 192.0.2.1'),
    (await ctl('records set held.example c/A content=192.0.2.1 --yes', token.token)).code,
  ];
  expect(await tryChanges()).toEqual(['accepted', 'NOERROR', 0]);

  await ctl('orgs set held suspended=true');
  expect(await tryChanges()).toEqual([
    expect.stringMatching(/^AccessDenied.*suspended/),
    'REFUSED',
    1,
  ]);
  expect([
    (await hosted.list()).length,
    (await dns.ask('a.held.example', 'A')).answers.length,
  ]).toEqual([5, 1]);
  expect((await ctl('records delete held.example c/A --yes')).code).toBe(0);
  await ctl('orgs set held suspended=false');
  expect(await tryChanges()).toEqual(['accepted', 'NOERROR', 0]);

  await ctl('zones delete held.example --yes');
  expect((await ctl('zones restore held.example --yes', token.token)).stderr).toContain(
    'Only the operator',
  );
});

test("an organisation's tokens are no wider or longer-lived than their maker, and end with it", async () => {
  const { client: whole, params } = await addOrg('own');
  const make = (by, body) =>
    by.call('createOrgToken', { params, body: { name: 'made', role: 'write', ...body } });
  const limits = { zones: ['a.example', 'b.example'], records: ['_acme-challenge*/TXT'] };
  const parent = await make(whole, { name: 'parent', ...limits, expires_in: '1h' });
  const narrow = clientOf(parent);
  const child = await make(narrow, {});
  expect(child).toMatchObject({ ...limits, expires_at: parent.expires_at, parent_id: parent.id });
  const grandchild = await make(clientOf(child), {
    role: 'read',
    zones: ['a.example'],
    expires_in: '1m',
  });
  for (const [body, cause] of [
    [{ zones: ['c.example'] }, 'make a token for c.example'],
    [{ records: ['*/TXT'] }, 'make a token for'],
    [{ expires_in: '2h' }, 'lasts longer'],
    [{ name: 'ada@example.com' }, 'must have no @'],
  ])
    await expect(make(narrow, body)).rejects.toThrow(cause);
  await expect(make(clientOf(grandchild), { role: 'read' })).rejects.toMatchObject({ status: 403 });

  expect((await narrow.call('listOrgTokens', { params })).items.map(({ id }) => id)).toEqual([
    child.id,
  ]);
  const { token_id } = await whole.call('whoami');
  await expect(
    narrow.call('deleteOrgToken', { params: { ...params, token: token_id } }),
  ).rejects.toMatchObject({ status: 404 });

  const own = (await make(whole, { name: 'admin' })).token;
  expect((await ctl('tokens list', own)).stdout).toContain(grandchild.id);
  expect((await ctl('tokens delete parent', own)).code).toBe(0);
  for (const token of [parent, child, grandchild])
    await expect(clientOf(token).call('whoami')).rejects.toMatchObject({ status: 401 });
});

test('rotating a token ends those that it made, even at that moment, and its maker can rotate it', async () => {
  const { client: whole, params, token: admin } = await addOrg('leaky');
  const body = { name: 'made', role: 'write' };
  const leaked = await whole.call('createOrgToken', { params, body: { ...body, name: 'leaked' } });
  const copies = [await clientOf(leaked).call('createOrgToken', { params, body })];
  const copying = Array.from({ length: 4 }, async () => {
    for (let count = 0; count < 200; count++)
      copies.push(await clientOf(leaked).call('createOrgToken', { params, body }));
  }).map((each) => each.catch(() => {}));
  const rotated = await whole.call('rotateOrgToken', { params: { ...params, token: leaked.id } });
  await Promise.all(copying);
  for (const copy of copies)
    await expect(clientOf(copy).call('whoami')).rejects.toMatchObject({ status: 401 });

  // It would get the secret of a token that may outlast it.
  expect((await ctl(`tokens rotate ${admin.id}`, rotated.token)).stderr).toContain('that it made');
  expect((await ctl('tokens rotate leaked', admin.token)).code).toBe(0);
});

test('a pool whose last node has gone stops no move, no new zone and no change of bounds', async () => {
  const { operator, org } = stack;
  const gone = await ScriptedNode.create(stack, 'gone-1', 'gone');
  await ScriptedNode.create(stack, 'left-1', 'left');
  const zone = await addZone(stack, 'gone.example', ['gone']);
  const { params, client } = await addOrg('bounded', { pools: ['gone', 'left'] });
  await operator.call('revokeNode', { params: { node: gone.id } });
  await operator.call('deleteNode', { params: { node: gone.id } });

  await operator.call('moveZone', { params: { org, zone: zone.id }, body: params });
  await client.call('createZone', { params, body: { name: 'left.example' } });
  await operator.call('updateOrg', { params, body: { pools: ['gone', 'left', 'default'] } });
});

test('adding a pool and creating a zone at once do not deadlock', async () => {
  const { org, token: secret } = stack;
  const client = new TidemarkClient({ url: stack.url, token: secret, retries: 0 });
  await addZone(stack, 'both.example', []);
  await addZone(stack, 'kid.both.example', []);
  const params = { org, zone: 'both.example' };
  for (let round = 0; round < 8; round++) {
    const changes = [{ op: 'set', name: 'kid', type: 'TXT', content: [`round ${round}`] }];
    await Promise.all([
      client.call('changeZone', { params, body: { add_pools: ['default'], changes } }),
      client.call('createZone', { params, body: { name: `both-${round}.example` } }),
    ]);
    await client.call('updateZone', { params, body: { pools: [] } });
  }
});

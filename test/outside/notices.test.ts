import { expect, test } from 'vitest';
import { ScriptedNode } from '../support/scripted-node.ts';
import { sets, useFleet } from './scene.ts';

const { stack, zoneIn, ctl } = useFleet();

async function zoneWith(pool: string, ...lines: string[]) {
  const node = await ScriptedNode.create(stack(), pool, pool);
  const zone = zoneIn(pool);
  await zone.create(...lines);
  return { ...zone, node };
}

/** Makes the call as a dry run and then for real, which must give the same notices. */
async function noticesOf(operation, params, body) {
  const dry = await stack().client.call(operation, { params, body, query: { dry_run: true } });
  const { notices } = await stack().client.call(operation, { params, body });
  expect(dry.notices).toEqual(notices);
  return notices;
}

function noticesOfSetting(zone, ...lines: string[]) {
  const changes = sets(...lines).map((set) => ({ op: 'set', ...set }));
  return noticesOf('changeZone', zone.params, { changes });
}

test('a delegation hides what is below it, but not its glue or its DS record', async () => {
  const zone = await zoneWith('cut', 'api.shop A 192.0.2.1', 'workshop A 192.0.2.1');
  const delegation = ['shop NS ns.shop.cut.example.', 'ns.shop A 192.0.2.53'];
  expect(await noticesOfSetting(zone, ...delegation)).toEqual([
    'Edges will stop answering with api.shop.cut.example/A, which the delegation of shop.cut.example hides.',
  ]);
  expect(await noticesOfSetting(zone, 'shop TXT hello', 'a.b.shop A 192.0.2.1')).toEqual([
    'No edge will answer with a.b.shop.cut.example/A, shop.cut.example/TXT, which the delegation of shop.cut.example hides.',
  ]);
  const body = { content: [`1 13 2 ${'ab'.repeat(32)}`] };
  expect(
    await noticesOf('putRecordSet', { ...zone.params, name: 'shop', type: 'DS' }, body),
  ).toEqual([]);
});

test('a child zone hides the records that it does not take over', async () => {
  const zone = await zoneWith('parent', 'api.shop A 192.0.2.1', 'www.shop A 192.0.2.1');
  const child = {
    name: 'shop.parent.example',
    pools: ['parent'],
    records: sets('www A 192.0.2.1'),
  };
  expect(await noticesOf('createZone', { org: stack().org }, child)).toEqual([
    'Edges will stop answering with api.shop.parent.example/A, which the zone shop.parent.example hides.',
  ]);
  const hidden =
    'No edge will answer with new.shop.parent.example/A, which the zone shop.parent.example hides.';
  const changes = [{ op: 'set', ...sets('new.shop A 192.0.2.1')[0] }];
  const staging = { params: zone.params, body: { changes }, query: { dry_run: true } };
  await zone.node.sync({ capabilities: ['rollouts'] });
  expect((await stack().client.call('startRollout', staging)).notices).toEqual([hidden]);
  expect(await noticesOfSetting(zone, 'new.shop A 192.0.2.1')).toEqual([hidden]);

  const { stdout } = await ctl(`zones explain ${zone.name} api.shop/A`);
  expect(stdout).toMatch(/Hidden +api.shop\/A is hidden by the zone shop.parent.example\./);
});

test('so does a child zone that joins the pool of the zone above', async () => {
  const zone = await zoneWith('joined', 'api.shop A 192.0.2.1', 'www.shop A 192.0.2.1');
  const child = zoneIn('default', `shop.${zone.name}`);
  expect((await child.create('www A 192.0.2.2')).notices).toEqual([]);
  expect(await noticesOf('updateZone', child.params, { add_pools: ['joined'] })).toEqual([
    'Edges will stop answering with api.shop.joined.example/A, which the zone shop.joined.example hides.',
  ]);
});

test('a token of the child zone alone is not told the records of the zone above', async () => {
  await zoneWith('narrow', 'secret.shop A 192.0.2.1');
  const child = { name: 'shop.narrow.example', pools: ['narrow'] };
  const { token } = await stack().operator.call('createOrgToken', {
    params: { org: stack().org },
    body: { name: 'shop', role: 'write', zones: [child.name] },
  });
  const created = await stack().request('POST', '/v1/orgs/acme/zones', { token, body: child });
  expect(created.body.notices).toEqual([
    'Edges will stop answering with records of a zone above shop.narrow.example, which this token cannot read.',
  ]);
});

test("tells nothing of another organisation's zones", async () => {
  await zoneWith('ours', 'secret.shop A 192.0.2.1');
  const { operator } = stack();
  await operator.call('createOrg', { body: { name: 'rival' } });
  const body = { name: 'shop.ours.example', pools: ['ours'] };
  const creating = { params: { org: 'rival' }, body, query: { dry_run: true } };
  const refusal = await operator.call('createZone', creating).catch((error) => error);
  expect(refusal.code).toBe('zone_overlap');
  expect(JSON.stringify(refusal)).not.toContain('secret');
});

test('a change or a rollback that leaves a zone on no node says so', async () => {
  const zone = await zoneWith('emptied');
  const noPool = ['This leaves emptied.example on no node, since it has no pool.'];
  expect(await noticesOf('updateZone', zone.params, { pools: [] })).toEqual(noPool);
  expect(await noticesOf('rollback', zone.params, { version: 1 })).toEqual([]);
  expect(await noticesOf('rollback', zone.params, { version: 2, force: true })).toEqual([
    expect.stringContaining('out of emptied'),
    ...noPool,
  ]);

  await stack().operator.call('revokeNode', { params: { node: zone.node.id } });
  expect(await noticesOf('updateZone', zone.params, { pools: ['emptied'] })).toEqual([
    'This leaves emptied.example on no node, since no node is in emptied.',
  ]);
});

test('a record that takes a name away from a wildcard is noted, and explained', async () => {
  const zone = await zoneWith('wild', '* A 192.0.2.1', 'www A 192.0.2.2');
  expect(
    await noticesOfSetting(zone, '_proof.www TXT a', '_dmarc TXT b', 'api A 192.0.2.3'),
  ).toEqual([]);
  expect(await noticesOfSetting(zone, '_proof.shop TXT a')).toEqual([
    expect.stringMatching(/^shop will have no address: .* \*\/A .* _proof.shop\/TXT/),
  ]);
  expect(await noticesOfSetting(zone, '_second.shop TXT a')).toEqual([]);
  await zone.node.sync();
  expect((await ctl('zones explain wild.example shop/A')).stdout).toContain(
    'the wildcard */A does not answer for shop, because _proof.shop/TXT makes that name exist',
  );
});

test.each([
  ['"v=spf1 -all"', String.raw`"\"v=spf1 -all\""`, 'is wrapped in quotes'],
  ['token\n', String.raw`"token\n"`, 'ends in a line break'],
])('the TXT value %j is shown escaped, with a notice', async (value, shown, slip) => {
  const zone = await zoneWith(`slip${value.length}`);
  const { stdout } = await ctl(`records set ${zone.name} @/TXT --yes`, `content=${value}`);
  expect(stdout).toContain(`+ @ 300 TXT ${shown}\n`);
  expect(stdout).toContain(`A value of @/TXT ${slip}`);
});

test('a first origin suggests detecting, and deleting a child zone says where its visitors go', async () => {
  const zone = await zoneWith('moved', '* A 192.0.2.1');
  const setOrigin = (origin) => noticesOf('updateZone', zone.params, { settings: { origin } });
  expect(await setOrigin('https://a.example.net')).toEqual([
    expect.stringContaining('waf_mode=detect'),
  ]);
  expect(await setOrigin('https://b.example.net')).toEqual([]);

  const child = {
    name: 'shop.moved.example',
    pools: ['moved'],
    settings: { origin: 'https://c.example.net' },
  };
  await stack().client.call('createZone', { params: zone.params, body: child });
  expect(await noticesOf('deleteZone', { ...zone.params, zone: child.name }, {})).toEqual([
    'Edges will send the visitors of shop.moved.example to another origin, that of the zone moved.example.',
  ]);
});

test('a node that cannot route hosts or keep strings gets plain text, and does not count', async () => {
  const zone = await zoneWith('older');
  const body = { content: ['("a=1" "b=2")'] };
  const { zone_id } = await stack().client.call('putRecordSet', {
    params: { ...zone.params, name: 'x', type: 'TXT' },
    body,
  });
  await ctl('hosts set older.example mail proxy=false --yes');
  await zone.node.sync();
  expect(zone.node.zones.get(zone_id).records).toMatchObject([
    { content: ['a=1b=2'], strings: ['"a=1" "b=2"'] },
  ]);
  expect(await zone.propagation()).toMatchObject({
    propagated: false,
    nodes: [{ message: expect.stringContaining('hosts, txt_strings') }],
  });
});

test("a DNAME cannot have another zone's names below it, whichever comes first", async () => {
  const zone = await zoneWith('tree', 'old DNAME example.net.', 'x.sub A 192.0.2.1');
  const refusal = 'no zone above or below this one';
  await expect(zoneIn('tree', 'kid.old.tree.example').create()).rejects.toThrow(refusal);
  await zoneIn('tree', 'kid.new.tree.example').create();
  await expect(zone.set('new DNAME example.net.')).rejects.toThrow(refusal);
  await expect(zoneIn('tree', 'sub.tree.example').create('@ DNAME example.net.')).rejects.toThrow(
    refusal,
  );
  await zoneIn('tree', 'free.tree.example').create('@ DNAME example.net.');
  await expect(zone.set('x.free A 192.0.2.1')).rejects.toThrow(refusal);
  await ScriptedNode.create(stack(), 'apart', 'apart');
  await zoneIn('apart', 'far.tree.example').create('@ DNAME example.net.');
  await expect(zone.set('x.far A 192.0.2.1')).rejects.toThrow(refusal);
  expect(
    (await ctl('hosts set tree.example kid.new origin=https://a.example.net --yes')).stdout,
  ).toContain('another zone has kid.new.tree.example');
});

test('nor with a rollout, a challenge, or a change at the same moment', async () => {
  const zone = await zoneWith('race');
  const changes = sets('staged DNAME example.net.').map((set) => ({ op: 'set', ...set }));
  await stack().client.call('startRollout', { params: zone.params, body: { changes } });
  await expect(zoneIn('race', 'kid.staged.race.example').create()).rejects.toThrow('a DNAME');
  const body = { fqdn: '_acme-challenge.proof.race.example.', value: 'a' };
  await stack().request('POST', '/v1/acme/present?wait=0', { body });
  await expect(zoneIn('race', 'proof.race.example').create('@ DNAME example.net.')).rejects.toThrow(
    'a DNAME',
  );
  for (let round = 0; round < 10; round++) {
    const results = await Promise.allSettled([
      zone.set(`d${round} DNAME example.net.`),
      zoneIn('race', `kid.d${round}.race.example`).create(),
    ]);
    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  }
});

test('every origin that a rollout changes is checked', async () => {
  const zone = await zoneWith('origins');
  const hosts = Array.from({ length: 50 }, (_, place) => ({
    name: `h${place}`,
    origin: `https://o${place}.example.net`,
  }));
  const request = { params: zone.params, query: { dry_run: true }, body: { settings: { hosts } } };
  expect((await stack().client.call('startRollout', request)).checks).toHaveLength(50);
});

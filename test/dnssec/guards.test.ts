import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readKeyFiles } from '@tidemark/dnssec';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { sets } from '../outside/scene.ts';
import { dumpPostgres } from '../support/dump.ts';
import { eventually } from '../support/processes.ts';
import { signersIn, useStack, valuesIn } from './scene.ts';

const scene = useStack();
const newKey = () => ({
  private_key: generateKeyPairSync('ed25519').privateKey.export({ format: 'pem', type: 'pkcs8' }),
});

test('no rollback, import, settings file or deletion unsigns a zone by a slip', async () => {
  const { client } = scene.stack;
  const node = await scene.node('slips', 'slips');
  const zone = await scene.zone('slips');
  const { params } = zone;
  await zone.sign();
  await zone.set('www A 192.0.2.2');
  await client.call('rollback', { params, body: { version: 1 } });
  await zone.propagated();
  const signed = node.file(zone.name);
  expect([valuesIn(signed, 'A'), signersIn(signed).length]).toEqual([['192.0.2.1'], 1]);

  const folder = temporaryFolder();
  writeFileSync(join(folder, 'slips.example.zone'), signed);
  writeFileSync(join(folder, 'slips.example.yaml'), 'dnssec: off\n');
  const fromFiles = () => scene.ctl('zones import --yes --dir', folder);
  const refused = await fromFiles();
  expect([refused.code, refused.stdout + refused.stderr]).toEqual([
    1,
    expect.stringContaining('cannot be turned off by an import'),
  ]);
  writeFileSync(join(folder, 'slips.example.yaml'), 'dnssec: true\nwaf_level: low\n');
  expect((await fromFiles()).code).toBe(0);
  await client.call('importZoneFile', { params, body: signed });
  const foreign = signed.replace(/(\tDNSKEY\t257 3 13 )..../, '$1AAAA');
  await expect(client.call('importZoneFile', { params, body: foreign })).rejects.toThrow(
    'dnssec import',
  );
  await expect(
    client.call('startRollout', { params, body: { settings: { dnssec: 'off' } } }),
  ).rejects.toThrow('cannot be rolled out');
  await expect(client.call('deleteZone', { params })).rejects.toMatchObject({
    code: 'force_required',
  });
  expect(await zone.status()).toMatchObject({ stage: 'signed' });
  expect((await scene.ctl('zones delete slips.example --force --yes --wait')).code).toBe(0);
});

test("the DS in the organisation's own parent is kept, through its imports and rollbacks", async () => {
  const { client } = scene.stack;
  const node = await scene.node('family', 'family');
  const parent = await scene.zone('family');
  const child = await scene.zone('family', [], 'shop.eu.family.example');
  const inParent = (type: string) => valuesIn(node.file(parent.name), type);
  await parent.sign();
  expect(inParent('NS')).toHaveLength(4);
  await scene.zone('family', [], 'later.family.example');
  await eventually(() => expect(inParent('NS')).toHaveLength(6));

  await child.turn('on');
  await child.shorten('ttl');
  const first = await child.until({ stage: 'signed' });
  expect(inParent('DS')).toEqual(first.ds);
  const { params } = parent;
  const { version } = await client.call('getZone', { params });
  const keys = [newKey()];
  await expect(client.call('importKeys', { params: child.params, body: { keys } })).rejects.toThrow(
    'while the DS is kept in family.example',
  );
  await child.rollOver();
  // A backup from now on has the DS of whichever key the nodes serve later.
  await eventually(() => expect(inParent('DS')).toHaveLength(2));
  await child.shorten('ttl');
  const second = await child.until({ stage: 'replacing_ds', waiting_for: 'ds_ttl' });
  expect(second.ds).not.toEqual(first.ds);

  const { notices } = await client.call('rollback', { params, body: { version } });
  expect(notices).toEqual([expect.stringContaining('shop.eu/DS is kept')]);
  await client.call('changeZone', { params, body: { records: sets('www A 192.0.2.9') } });
  await expect(parent.change([{ op: 'delete', name: 'shop.eu', type: 'DS' }])).rejects.toThrow(
    'is kept',
  );
  await parent.propagated();
  expect([inParent('DS'), inParent('NS').length]).toEqual([second.ds, 6]);

  await child.turn('off');
  await child.until({ stage: 'removing_ds', waiting_for: 'ds_ttl' });
  expect(inParent('DS')).toEqual([]);
});

test('keys are stored encrypted, and two with one tag are refused', async () => {
  const { client } = scene.stack;
  await scene.node('tags', 'tags');
  const zone = await scene.zone('tags');
  const byTag = new Map();
  let twins: object[];
  while (!twins) {
    const key = newKey();
    const { tag } = readKeyFiles([key], zone.name)[0].key;
    if (byTag.has(tag)) twins = [byTag.get(tag), key];
    byTag.set(tag, key);
  }
  const send = (key) => client.call('importKeys', { params: zone.params, body: { keys: [key] } });
  expect((await send(twins[0])).changed).toBe(true);
  expect((await send(twins[0])).changed).toBe(false);
  await expect(send(twins[1])).rejects.toThrow('one tag');
  const rows = await scene.sql(`SELECT private_key FROM dnssec_keys WHERE zone_id = '${zone.id}'`);
  expect(rows).toEqual([{ private_key: expect.stringMatching(/^[0-9a-f]{8}\.[\w+/=]+$/) }]);
});

test('an imported key that a restore has lost stays served until it is abandoned', async () => {
  const { client } = scene.stack;
  const node = await scene.node('lost', 'lost');
  const zone = await scene.zone('lost');
  const restore = await dumpPostgres(scene.stack.databaseUrl, temporaryFolder());
  await client.call('importKeys', { params: zone.params, body: { keys: [newKey()] } });
  await zone.propagated();
  const { keys } = await zone.status();
  await restore();
  await eventually(async () => {
    const { nodes } = await client.call('getPropagation', { params: zone.params });
    expect(nodes[0].rejection.reason).toContain(`drop the DNSSEC key ${keys[0].id}`);
  });
  expect(signersIn(node.file(zone.name))).toEqual([keys[0].tag]);
  await zone.until({ error: expect.stringContaining(`lost the key ${keys[0].id}`) });
  expect((await scene.ctl('attention')).stdout).toMatch(
    /signatures +lost.example .*A restore has lost/,
  );
  expect((await scene.ctl(`dnssec abandon lost.example ${keys[0].id} --yes --wait`)).code).toBe(0);
  expect(signersIn(node.file(zone.name))).toEqual([]);
  expect(await zone.status()).toMatchObject({ error: null });
});

test('a node that comes later and cannot serve signatures, and a wrong secret, are reported at once', async () => {
  await scene.node('first', 'faults');
  const zone = await scene.zone('faults');
  await zone.sign();
  expect(await zone.status()).toMatchObject({ error: null });
  await scene.node('plain', 'faults', { format: 'json' });
  await zone.until({ error: expect.stringContaining('plain serves it unsigned') });
  expect((await scene.ctl('attention')).stdout).toMatch(
    /faults.example .*plain serves it unsigned/,
  );
  await scene.stack.operator.call('revokeNode', { params: { node: 'plain' } });
  expect(await zone.status()).toMatchObject({ error: null });

  await scene.sql(
    `UPDATE dnssec_keys SET private_key = 'x' || private_key WHERE zone_id = '${zone.id}'`,
  );
  expect((await scene.ctl('dnssec show faults.example')).stdout).toContain(
    'not in TIDEMARK_SECRET_KEY',
  );
});

test('a delegation comes and goes with its zone, moves to a zone in between, and is never taken from other servers', async () => {
  const { client } = scene.stack;
  const node = await scene.node('tree', 'tree');
  const parent = await scene.zone('tree', [
    'away NS ns.elsewhere.example.',
    'alias CNAME example.net.',
  ]);
  const cuts = async ({ params }) => {
    const { items } = await client.call('listRecords', { params });
    return items.filter(({ type }) => type !== 'CNAME').map(({ name, type }) => `${name}/${type}`);
  };
  await parent.sign();
  await expect(scene.zone('tree', [], 'alias.tree.example')).rejects.toThrow('must be deleted');
  const [away, leaf] = [
    await scene.zone('tree', [], 'away.tree.example'),
    await scene.zone('tree', [], 'x.g.tree.example'),
  ];
  expect(await cuts(parent)).toEqual(['away/NS', 'x.g/NS']);
  for (const zone of [away, leaf]) await zone.turn('on');
  for (const zone of [away, leaf]) await zone.shorten('ttl');
  await leaf.until({ stage: 'signed' });
  await away.until({ stage: 'awaiting_ds', message: expect.stringContaining('registrar') });
  expect(await cuts(parent)).toEqual(['away/NS', 'x.g/DS', 'x.g/NS']);

  const middle = await scene.zone('tree', [], 'g.tree.example');
  expect(await cuts(parent)).toEqual(['away/NS', 'g/NS']);
  await eventually(async () => expect(await cuts(middle)).toEqual(['x/DS', 'x/NS']));
  for (const { params } of [leaf, away])
    await client.call('deleteZone', { params, query: { force: true } });
  expect([await cuts(parent), await cuts(middle)]).toEqual([['away/NS', 'g/NS'], []]);
  await parent.propagated();
  expect(valuesIn(node.file(parent.name), 'DS')).toEqual([]);
});

test('a zone file with a key that is missing is refused, and adding that key takes no signature away', async () => {
  const { client } = scene.stack;
  const node = await scene.node('halves', 'halves');
  const [whole, half] = [
    await scene.zone('halves'),
    await scene.zone('halves', [], 'half.example'),
  ];
  const keys = [newKey(), newKey()];
  await client.call('importKeys', { params: whole.params, body: { keys } });
  await client.call('importKeys', { params: half.params, body: { keys: keys.slice(0, 1) } });
  await whole.propagated();
  const tags = (await whole.status()).keys.map(({ tag }) => tag);
  const body = node.file(whole.name).replaceAll(whole.name, half.name);
  const load = () => client.call('importZoneFile', { params: half.params, body });
  await expect(load()).rejects.toThrow(`its key ${tags[1]}`);
  await client.call('importKeys', { params: half.params, body: { keys } });
  await load();
  await half.propagated();
  expect(signersIn(node.file(half.name))).toEqual(tags);
});

test('a signed zone is not given to a pool that would serve it unsigned, and can leave DNSSEC in one', async () => {
  await scene.node('json', 'json', { format: 'json' });
  await scene.node('files', 'files');
  const [inside, outside] = [await scene.zone('json'), await scene.zone('files')];
  await inside.propagated();
  await outside.turn('on');
  const request = {
    params: outside.params,
    query: { dry_run: true },
    body: { add_pools: ['json'] },
  };
  await eventually(() =>
    expect(scene.stack.client.call('updateZone', request)).rejects.toThrow('the node json'),
  );

  await inside.turn('on');
  await inside.turn('off');
  await inside.confirm('removing_ds');
  await inside.shorten('ds_ttl');
  await inside.until({ stage: 'unsigning', waiting_for: 'ttl' });
});

test('a delegation is right the moment that a change returns, and a staged zone costs the parent no record', async () => {
  const { client, org } = scene.stack;
  await scene.node('staged', 'staged');
  const foreign = 'NS ns.elsewhere.example.';
  const lines = [`ext ${foreign}`, `x.f ${foreign}`, 'alias CNAME example.net.'];
  const parent = await scene.zone('staged', lines);
  const below = (name: string, own = []) => scene.zone('staged', own, `${name}.staged.example`);
  async function delegated() {
    const { items } = await client.call('listRecords', { params: parent.params });
    return items
      .filter(({ type }) => type === 'NS')
      .map(({ name }) => name)
      .join(' ');
  }
  await parent.sign();
  await client.call('deleteZone', { params: (await below('ext', [`@ ${foreign}`])).params });
  for (const name of ['x.f', 'f', 'x.g']) await below(name);
  expect(await delegated()).toBe('ext f x.f x.g');

  await parent.set('g NS ns1.fleet.example.');
  const middle = await below('g');
  expect(await delegated()).toBe('ext f g x.f');
  await client.call('deleteZone', { params: middle.params });
  expect(await delegated()).toBe('ext f x.f x.g');

  const zone = 'late.staged.example';
  await client.call('createZone', { params: { org }, body: { name: zone, pools: [] } });
  await client.call('updateZone', { params: { org, zone }, body: { pools: ['staged'] } });
  expect(await delegated()).toBe('ext f late x.f x.g');
  const body = { name: 'alias.staged.example', pools: ['staged'] };
  await expect(
    client.call('createZone', { params: { org }, query: { dry_run: true }, body }),
  ).rejects.toThrow('must be deleted');
});

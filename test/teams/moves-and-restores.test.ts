import { generateKeyPairSync } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { temporaryFolder } from '../agent/folder-node.ts';
import { sets } from '../outside/scene.ts';
import { dumpPostgres } from '../support/dump.ts';
import { eventually } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { addZone, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { addOrg, ctl, stack, startFileNode, useStack } from './customer-scene.ts';

useStack();

test('a zone moves with its children, and its node never lacks it', async () => {
  const { client, operator, org } = stack;
  const node = await startFileNode('mover', 'moving');
  const to = await addOrg('heir');
  const [zone, child] = [
    await addZone(stack, 'moving.example', ['moving']),
    await addZone(stack, 'shop.moving.example', ['moving']),
  ];
  await client.call('updateZone', {
    params: { org, zone: zone.id },
    body: { settings: { dnssec: 'on' } },
  });
  // Its delegation is a later version.
  await eventually(() => expect(node.file(zone.name)).toContain(child.name));
  const before = node.file(zone.name);
  const seen = new Set<string>();
  const watch = setInterval(() => seen.add(node.file(zone.name)), 2);
  onTestFinished(() => clearInterval(watch));
  const stream = client.watchPropagation({ org, zone: zone.id });
  await stream.next();

  expect((await ctl('zones move shop.moving.example heir --yes')).stderr).toContain(
    'can only move with it',
  );
  await operator.call('updateOrg', { params: to.params, body: { pools: ['default'] } });
  expect((await ctl('zones move moving.example heir --yes')).stderr).toContain(
    'cannot be in "moving"',
  );
  await operator.call('updateOrg', { params: to.params, body: { pools: null } });
  const moved = await ctl('zones move moving.example heir --yes --wait');
  clearInterval(watch);
  expect([moved.code, moved.stdout]).toEqual([
    0,
    expect.stringContaining('move with it: shop.moving.example'),
  ]);
  expect([...seen]).toEqual([before]);

  await expect(drain(stream)).rejects.toThrow();
  await expect(child.change()).rejects.toMatchObject({ status: 404 });
  const record = { org: 'heir', zone: child.id, name: 'www', type: 'A' };
  await to.client.call('putRecordSet', { params: record, body: { content: ['192.0.2.7'] } });
  await eventually(() => expect(node.file(child.name)).toContain('192.0.2.7'));
  for (const token of [stack.token, to.token.token])
    expect((await ctl('audit --action zone.moved', token)).stdout).toContain(child.name);
  const miscounted = await query(
    stack.databaseUrl,
    `SELECT orgs.name FROM orgs JOIN org_sizes ON org_id = id, LATERAL (
       SELECT count(*), coalesce(sum(size_bytes), 0) AS sum FROM zones WHERE org_id = orgs.id AND NOT deleted) actual
     WHERE (zone_count, size_bytes) <> (count, sum)`,
  );
  expect(miscounted).toEqual([]);
});

async function drain(stream: AsyncIterable<unknown>) {
  for await (const _answer of stream);
}

test('a node that leaves the former organisation out of its report does not confirm a moved zone', async () => {
  const { operator, org } = stack;
  const { zone, node } = await setScene(stack);
  await addOrg('taker');
  const version = await zone.change();
  await node.fetch({ wait: 30 });
  const { id } = await operator.call('getOrg', { params: { org } });
  const leaveOut = () =>
    node.poll({ applied: null, partly_applied: { cursor: node.cursor, except_orgs: [id] } });
  await leaveOut();
  await operator.call('moveZone', { params: { org, zone: zone.id }, body: { org: 'taker' } });
  const ask = () =>
    operator.call('getPropagation', {
      params: { org: 'taker', zone: zone.id },
      query: { version },
    });
  expect((await ask()).propagated).toBe(false);
  await node.fetch({ wait: 30 });
  await leaveOut();
  expect((await ask()).propagated).toBe(true);

  // A node that cannot remove the zone knows it by the body that it holds.
  const params = { org: 'taker', zone: zone.id };
  await operator.call('deleteZone', { params });
  await node.fetch({ wait: 30 });
  await leaveOut();
  expect((await operator.call('getPropagation', { params })).nodes).toMatchObject([
    { status: 'retiring' },
  ]);
});

test("a move takes the zone's deleted forerunners along, and reuses no number of the new owner's", async () => {
  const { client, operator, org } = stack;
  const node = await startFileNode('numbers', 'numbers');
  const to = await addOrg('again');
  const zone = 'again.example';
  const body = { name: zone, pools: ['numbers'] };
  await to.client.call('createZone', { params: to.params, body });
  const theirs = { ...to.params, zone };
  for (const name of ['second', 'third', 'fourth'])
    await to.client.call('putRecordSet', {
      params: { ...theirs, name, type: 'A' },
      body: { content: ['192.0.2.1'] },
    });
  await to.client.call('deleteZone', { params: theirs });
  const params = { org, zone };
  await client.call('createZone', { params, body });
  await client.call('deleteZone', { params });
  await client.call('restoreZone', { params });
  await operator.call('moveZone', { params, body: { org: 'again' } });
  await eventually(() => node.file(zone));

  expect((await ctl(`zones wait ${zone} --version 4`, to.token.token)).code).toBe(3);
  await to.client.call('deleteZone', { params: theirs });
  await expect(client.call('restoreZone', { params })).rejects.toMatchObject({ status: 404 });
  await to.client.call('restoreZone', { params: theirs });
});

test('a restored zone goes on being unsigned, and joins no pool that cannot sign it', async () => {
  const { client, org } = stack;
  await (await ScriptedNode.create(stack, 'plain-1', 'plain')).sync();
  await addZone(stack, 'leaving.example', []);
  const params = { org, zone: 'leaving.example' };
  for (const dnssec of ['on', 'off'])
    await client.call('updateZone', { params, body: { settings: { dnssec } } });
  await client.call('deleteZone', { params, query: { force: true } });

  const intoPlain = { params, body: { pools: ['plain'] }, query: { dry_run: true } };
  await eventually(() =>
    expect(client.call('restoreZone', intoPlain)).rejects.toThrow('cannot serve a signed zone'),
  );
  await client.call('restoreZone', { params });
  expect((await client.call('getZone', { params })).settings.dnssec).toBe('off');
  expect((await client.call('getDnssec', { params })).stage).toBe('removing_ds');
});

test('a deleted zone comes back with its records, settings, policy and keys, and a bundle with its files', async () => {
  const { client, org } = stack;
  const node = await startFileNode('restorer', 'back');
  const params = { org, zone: 'back.example' };
  const records = sets('www A 192.0.2.1', '@ TXT kept');
  await client.call('createZone', {
    params,
    body: { name: params.zone, pools: ['back'], records, settings: { waf_level: 'high' } },
  });
  const private_key = generateKeyPairSync('ed25519').privateKey.export({
    format: 'pem',
    type: 'pkcs8',
  });
  await client.call('importKeys', { params, body: { keys: [{ private_key }] } });
  const { certificatePem: certificate, keyPem: key } = await issueCertificate('site', {
    names: [params.zone],
  });
  await client.call('uploadCertificate', { params, body: { certificate, key } });
  await client.call('setZoneRolloutPolicy', { params, body: { require_rollouts: true } });
  const { keys } = await client.call('getDnssec', { params });
  const restore = (more = '') => ctl(`zones restore back.example --yes${more}`, stack.token);
  expect((await restore()).stderr).toContain('is not deleted');
  const deleted = await client.call('deleteZone', { params, query: { force: true } });

  expect((await restore(' --dry-run')).stdout).toContain('192.0.2.1');
  const { code, stdout } = await restore(' --wait');
  expect([code, stdout]).toEqual([0, expect.stringContaining('tls is off. Upload it again')]);
  expect(node.file(params.zone)).toMatch(/kept.*192\.0\.2\.1/s);
  expect(node.file(params.zone)).toContain(keys[0].dnskey);
  expect(await client.call('getZone', { params })).toMatchObject({
    version: deleted.version + 1,
    pools: ['back'],
    settings: { waf_level: 'high', dnssec: 'on' },
  });
  expect(await client.call('getZoneRolloutPolicy', { params })).toMatchObject({ in_force: true });

  const bundle = { org, zone: 'conf' };
  await client.call('createZone', { params, body: { name: 'conf', kind: 'files' } });
  await client.call('putFile', { params: { ...bundle, path: 'a/b' }, body: 'text' });
  await client.call('deleteZone', { params: bundle });
  await client.call('restoreZone', { params: bundle });
  expect(
    String(Buffer.from(await client.call('getFile', { params: { ...bundle, path: 'a/b' } }))),
  ).toBe('text');
});

test('after a restore of the database, the log of the agent names the zones that it drops', async () => {
  const warnings = [];
  const node = await startFileNode('loser', 'lost', {
    logger: { info() {}, warn: (fields) => warnings.push(fields) },
  });
  await addZone(stack, 'stays.example', ['lost']);
  const restore = await dumpPostgres(stack.databaseUrl, temporaryFolder());
  const names = ['lost-1.example', 'lost-2.example'];
  for (const name of names) await addZone(stack, name, ['lost']);
  await eventually(() => names.map(node.file));
  await restore();
  await eventually(() => expect(warnings.flatMap(({ zones = [] }) => zones)).toEqual(names));
});

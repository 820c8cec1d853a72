import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TidemarkClient } from '@tidemark/client';
import { freePort } from '@tidemark/embedded';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { startForTest, temporaryFolder } from '../agent/folder-node.ts';
import { dnsClient, keyOfToken } from '../dns-updates/client.ts';
import { sets } from '../outside/scene.ts';
import { createSigner, outcomeOf, recordSet, SETTINGS, zoneOn } from '../route53/scene.ts';
import { dumpPostgres } from '../support/dump.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { addZone, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';

let stack: Stack;
let dnsPort: number;
beforeAll(async () => {
  dnsPort = await freePort();
  stack = await startStack({ env: { ...SETTINGS, TIDEMARK_DNS_LISTEN: `127.0.0.1:${dnsPort}` } });
});
afterAll(() => stack?.stop());

const clientOf = ({ token }) => new TidemarkClient({ url: stack.url, token });
const ctl = (words: string, token = stack.operatorToken) =>
  runCommand(['ctl', ...words.split(' ')], { ...stack.ctlEnv, TIDEMARK_TOKEN: token });

async function addOrg(org: string, bounds = {}) {
  const { operator } = stack;
  const { id } = await operator.call('createOrg', { body: { name: org } });
  await operator.call('updateOrg', { params: { org }, body: bounds });
  const { token, aws } = await createSigner(stack, {}, org);
  return { id, token, aws, client: clientOf(token), params: { org } };
}

async function startFileNode(name: string, pool: string, more = {}) {
  const { token } = await stack.operator.call('createNode', { body: { name, pool } });
  const root = temporaryFolder();
  const settings = { url: stack.url, token, state: join(root, 'state'), dir: join(root, 'zones') };
  startForTest({ ...settings, format: 'zone', ...more });
  return { file: (zone: string) => readFileSync(join(root, 'zones', `${zone}.zone`), 'utf8') };
}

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

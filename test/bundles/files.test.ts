import { randomBytes } from 'node:crypto';
import { chmodSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '@tidemark/embedded';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { dnsClient, keyOfToken } from '../dns-updates/client.ts';
import { createSigner, SETTINGS } from '../route53/scene.ts';
import { eventually } from '../support/processes.ts';
import { edits, useStack } from './scene.ts';
import { writeFiles } from './write-files.ts';

const dnsPort = await freePort();
const scene = useStack({
  env: {
    ...SETTINGS,
    TIDEMARK_DNS_LISTEN: `127.0.0.1:${dnsPort}`,
    TIDEMARK_MIB_PER_ORG: '20',
    TIDEMARK_POLL_INTERVAL: '1s',
    TIDEMARK_OFFLINE_AFTER: '3s',
  },
});
const at = (zone: string, rest = '', org = 'acme') => `/v1/orgs/${org}/zones/${zone}${rest}`;

async function otherOrg(name: string) {
  await scene.stack.operator.call('createOrg', { body: { name } });
  const body = { name: 'deploy', role: 'write' } as const;
  return (await scene.stack.operator.call('createOrgToken', { params: { org: name }, body })).token;
}

async function query(sql: string, values = []) {
  const client = new pg.Client(scene.stack.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  return (await client.query(sql, values)).rows;
}

test('a file comes back byte for byte, at any version, and a rollback restores it', async () => {
  const { client } = scene.stack;
  const { params: zone } = await scene.bundle('bytes', ['default']);
  const params = { ...zone, path: 'maps/a b%2F?ü.bin' };
  const bytes = new Uint8Array([0xef, 0xbb, 0xbf, 0, 13, 10, ...randomBytes(100_000)]);
  const { diff } = await client.call('putFile', {
    params,
    body: bytes,
    query: { executable: true },
  });
  expect(diff.files).toMatchObject([{ path: params.path, before: null, patch: null }]);
  expect(await client.call('putFile', { params, body: bytes })).toMatchObject({ changed: false });
  await client.call('putFile', { params, body: new Uint8Array() });
  expect((await client.call('listFiles', { params })).items).toMatchObject([
    { size: 0, executable: true },
  ]);
  await client.call('deleteFile', { params });
  await expect(client.call('getFile', { params })).rejects.toMatchObject({ status: 404 });
  expect(await client.call('getFile', { params, query: { version: 2 } })).toEqual(bytes);
  await client.call('rollback', { params, body: { version: 2 } });
  expect(await client.call('getFile', { params })).toEqual(bytes);
});

test('sync makes one version with a unified diff, and stores only what changed', async () => {
  const bundle = await scene.bundle('synced', ['default']);
  const dir = writeFiles(temporaryFolder(), {
    'a.cfg': 'one\n\ttwo\n',
    'd/old': 'x\n',
    'run.sh': '',
    '.git/HEAD': '',
  });
  await scene.ctl('files sync synced --yes', dir);
  writeFiles(dir, { 'a.cfg': 'one\n\t\x1b[2Jthree' });
  chmodSync(join(dir, 'run.sh'), 0o700);
  rmSync(join(dir, 'd'), { recursive: true });
  const diff = `  a.cfg (changed, 9 → 14 bytes)
  @@ -1,2 +1,2 @@
   one
  -\ttwo
  +\t\\u001b[2Jthree
  \\ No newline at end of file
  d/old (deleted)
  @@ -1,1 +0,0 @@
  -x
  run.sh (now executable)
`;
  expect((await scene.ctl('files sync synced --dry-run --exit-code', dir)).code).toBe(3);
  expect((await scene.ctl('files sync synced --yes', dir)).stdout).toBe(
    `${diff}Saved version 3 of synced.\n`,
  );
  expect((await scene.ctl('zones history synced 3')).stdout).toContain(diff);
  expect((await scene.ctl('files get synced a.cfg')).stdout).toBe('one\n\t\x1b[2Jthree');
  expect(await query('SELECT FROM file_contents WHERE zone_id = $1', [bundle.id])).toHaveLength(4);

  await scene.ctl('files put synced --path copy/ --yes', join(dir, 'a.cfg'));
  await scene.ctl('files delete synced a.cfg --yes');
  expect((await scene.ctl('files list synced')).stdout).toMatch(
    /^PATH.*\ncopy\/a.cfg .*\nrun.sh +0 +yes/,
  );
  symlinkSync('/etc/hostname', join(dir, 'link'));
  expect(await scene.ctl('files sync synced --yes', dir)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is a link'),
  });
  expect((await scene.ctl('files sync synced --yes', temporaryFolder())).stderr).toContain(
    '--force',
  );
});

test('a path cannot leave the folder, or clash with another', async () => {
  const bundle = await scene.bundle('paths', ['default'], { 'Conf/a': '', é: '' });
  const causes = {
    '../a': 'must be relative',
    '/a': 'must be relative',
    'a/./b': 'must be relative',
    'a/': 'must be relative',
    'a\\..\\b': 'backslash',
    'a\nb': 'control',
    ['a'.repeat(256)]: '255 bytes',
    'Conf/A': 'letter case',
    'conf/b': 'letter case',
    'e\u0301': 'how a letter is encoded',
    Conf: 'both a file and a folder',
    'Conf/a/b': 'both a file and a folder',
  };
  for (const [path, cause] of Object.entries(causes))
    await expect(bundle.change({ [path]: '' }), path).rejects.toThrow(cause);
  const escaped = await scene.stack.request('PUT', at('paths', '/files/..%2Fa'), { body: 'x' });
  expect(escaped.status).toBe(422);
  expect(await bundle.change({ 'Conf/a': null, conf: '' })).toMatchObject({ version: 2 });
});

test('a bundle takes 2,000 files and 16 MiB and no more, and its old contents are forgotten', async () => {
  const token = await otherOrg('large');
  const send = (method: string, path: string, body) =>
    scene.stack.request(method, path, { token, body });
  const files = Array.from({ length: 2000 }, (_, place) => ({ path: `f${place}`, content: '' }));
  await send('POST', '/v1/orgs/large/zones', { name: 'big', kind: 'files', files });
  const put = (path: string, size: number) =>
    send('PUT', at('big', `/files/${path}`, 'large'), randomBytes(size));
  expect((await put('f0', 2 ** 24)).status).toBe(200);
  expect((await put('f1', 1)).body.detail).toContain('the limit is 16777216');
  expect((await put('more', 0)).body.detail).toContain('the limit is 2000');
  const emptied = await send('POST', at('big', '/changes', 'large'), {
    files: [],
    replace_files: true,
  });
  expect(emptied.body.code).toBe('force_required');

  for (let round = 0; round < 2; round++) await put('f0', 2 ** 24);
  const { zone_id } = (await put('f0', 1)).body;
  const client = new pg.Client(scene.stack.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  await eventually(async () => {
    const { rows } = await client.query(
      'SELECT sum(length(bytes)) FROM file_contents WHERE zone_id = $1',
      [zone_id],
    );
    expect(Number(rows[0].sum)).toBeLessThan(2 ** 25);
  });
  expect((await send('GET', at('big', '/files/f0', 'large'), undefined)).status).toBe(200);
});

test('a private key gets a notice', async () => {
  const bundle = await scene.bundle('keys', ['default']);
  const { notices } = await bundle.change({ 'tls.pem': '-----BEGIN EC PRIVATE KEY-----\n', a: '' });
  expect(notices).toEqual([
    expect.stringMatching(/private key in tls.pem\. .*no store for secrets/),
  ]);
});

test("its name is its organisation's alone, and gets in no domain's way", async () => {
  const { request } = scene.stack;
  const token = await otherOrg('beta');
  const ours = await scene.bundle('shop', ['default'], { secret: 'ours' });
  const create = (body) => request('POST', '/v1/orgs/beta/zones', { token, body });
  expect((await create({ name: 'shop', kind: 'files' })).status).toBe(201);
  expect((await create({ name: 'shop', kind: 'files' })).body.code).toBe('name_taken');
  expect((await create({ name: 'acme/shop', kind: 'files' })).status).toBe(422);
  expect((await create({ name: 'my.shop' })).status).toBe(201);
  for (const reference of ['acme%2Fshop', ours.id]) {
    for (const rest of ['/files/secret', '/propagation'])
      expect([404, 422]).toContain(
        (await request('GET', at(reference, rest, 'beta'), { token })).status,
      );
  }
  const {
    items: [{ sha256 }],
  } = await scene.stack.client.call('listFiles', { params: ours.params });
  const body = { files: [{ path: 'stolen', sha256 }] };
  expect((await request('POST', at('shop', '/changes', 'beta'), { token, body })).status).toBe(422);

  const listed = [];
  for await (const zone of scene.stack.operator.list('listAllZones', {
    query: { search: 'shop', limit: 1 },
  }))
    listed.push(`${zone.org} ${zone.name} ${zone.kind}`);
  expect(listed).toEqual(['acme shop files', 'beta shop files', 'beta my.shop dns']);
});

test('nothing about DNS is shown for it or taken by it', async () => {
  const { request, client, org } = scene.stack;
  const bundle = await scene.bundle('plain', ['default'], { a: '' });
  await client.call('createZone', { params: { org }, body: { name: 'plain.example' } });
  for (const rest of ['/records', '/zonefile', '/certificate', '/waf/events'])
    expect((await request('GET', at('plain', rest))).status, rest).toBe(404);
  const refused = [
    ['plain', { settings: { waf_level: 'high' } }],
    ['plain', { changes: [{ op: 'set', name: 'a', type: 'A', content: ['192.0.2.1'] }] }],
    ['plain', { records: [] }],
    ['plain.example', { files: edits({ a: '' }) }],
  ];
  for (const [zone, body] of refused)
    expect((await request('POST', at(zone, '/changes'), { body })).status).toBe(422);
  expect(await bundle.verdict()).toMatchObject({ zone: 'plain', kind: 'files', serial: null });
  for (const words of ['show', 'history', 'propagation', 'explain']) {
    const { code, stdout, stderr } = await scene.ctl(`zones ${words} plain`);
    expect(code, stderr).toBe(0);
    expect(stdout + stderr).not.toMatch(/waf|serial|cache|tls|record/i);
  }
  const dir = temporaryFolder();
  expect((await scene.ctl('zones export --dir', dir)).code).toBe(0);

  const dns = dnsClient(dnsPort, keyOfToken((await createSigner(scene.stack, {})).token));
  for (const name of ['plain', 'acme/plain']) {
    expect((await dns.ask(name, 'SOA')).code).toBe('REFUSED');
    expect(await dns.update(name, '+a A 192.0.2.1')).toMatch(/NOTAUTH|REFUSED/);
  }
});

test('a token can be limited to a bundle, and one that is limited to records cannot change files', async () => {
  const { request, operator, org } = scene.stack;
  await Promise.all(['mine', 'other'].map((name) => scene.bundle(name, ['default'])));
  const create = (limits) =>
    operator.call('createOrgToken', {
      params: { org },
      body: { name: 'narrow', role: 'write', ...limits },
    });
  const put = async (zone: string, { token }) =>
    (await request('PUT', at(zone, '/files/a'), { token, body: 'x' })).status;
  const forMine = await create({ zones: ['mine'] });
  expect(forMine.zones).toEqual(['mine']);
  expect([await put('mine', forMine), await put('other', forMine)]).toEqual([200, 404]);
  expect(await put('other', await create({ records: ['*/*'] }))).toBe(403);
  const { items } = await operator.call('listOrgAudit', {
    params: { org },
    query: { subject: 'mine' },
  });
  expect(items[0]).toMatchObject({ action: 'zone.changed', detail: 'version 2; a' });
});

test('a policy covers files, and a direct change aborts a rollout in its way', async () => {
  const { client } = scene.stack;
  const bundle = await scene.bundle('staged', ['default']);
  const { params } = bundle;
  await client.call('setZoneRolloutPolicy', { params, body: { require_rollouts: true } });
  await expect(bundle.change({ a: '' })).rejects.toMatchObject({ code: 'rollout_required' });
  await client.call('startRollout', { params, body: { files: edits({ Trial: '' }) } });
  const now = { now: true, reason: 'urgent' };
  expect((await bundle.change({ a: '' }, now)).notices).toEqual([]);
  expect((await bundle.change({ 'trial/b': '' }, now)).notices).toEqual([
    expect.stringContaining('aborts rollout'),
  ]);
});

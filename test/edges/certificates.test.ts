import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { type Issued, issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { temporaryFolder } from '../agent/folder-node.ts';
import { party, sign } from '../certificates/chains.ts';
import { sceneOn } from '../certificates/scene.ts';
import { getOverHttp2, handshake } from '../certificates/tls-client.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { INJECTION, startOrigin } from './real-edge.ts';

let stack: Stack;
let authority: Issued;
let ca: string;
beforeAll(async () => {
  stack = await startStack({ env: { TIDEMARK_LOG_LEVEL: 'debug' } });
  authority = await issueCertificate('Test CA');
  ca = authority.certificatePem;
});
afterAll(() => stack?.stop());

const { startNode, createSite, ctl } = sceneOn(() => stack);
const withTls = (edge) => ({ nginx: edge.tlsNginx });

function keyFilesOf({ state }: { state: string }) {
  const folder = join(state, 'nginx', 'certificates');
  return readdirSync(folder).map((file) => join(folder, file));
}

async function upload(zone: string, names: string[], wait = '--wait') {
  const issued = await issueCertificate(zone, { names, issuer: authority });
  const file = join(temporaryFolder(), 'site.pem');
  writeFileSync(file, issued.keyPem + issued.certificatePem);
  const result = await ctl(`certs upload ${zone} --yes ${wait}`, '--cert', file, '--key', file);
  return { ...result, keyLine: issued.keyPem.split('\n')[2] };
}

test('each host gets its own certificate or none, and a renewal is never rolled back', async () => {
  const edge = await startNode('mad-1', 'web', withTls);
  const origin = await startOrigin();
  const a = await createSite('a.example', 'web', origin, ['www', 'bare']);
  await createSite('b.example', 'web', origin);
  const uploaded = await upload('a.example', ['a.example', 'www.a.example', 'b.example']);
  expect(uploaded).toMatchObject({
    code: 0,
    output: expect.stringContaining('does not cover bare.a.example'),
  });

  const { certificate } = await a.status();
  for (const maxVersion of ['TLSv1.2', 'TLSv1.3'] as const) {
    expect(await handshake(edge, 'www.a.example', { ca, maxVersion })).toBe(
      certificate.fingerprint,
    );
  }
  const old = {
    minVersion: 'TLSv1',
    maxVersion: 'TLSv1.1',
    ciphers: 'DEFAULT@SECLEVEL=0',
  } as const;
  await expect(handshake(edge, 'a.example', old)).rejects.toThrow('protocol version');
  for (const host of ['b.example', 'bare.a.example', 'unknown.example', undefined]) {
    await expect(handshake(edge, host), host).rejects.toThrow('alert');
  }
  expect(await getOverHttp2(edge, 'a.example', '/x', ca)).toEqual({
    status: 200,
    body: 'a.example /x',
  });
  expect((await getOverHttp2(edge, 'a.example', INJECTION, ca)).status).toBe(403);

  expect((await ctl('zones set a.example force_https=true --yes --wait')).code).toBe(0);
  const locationOf = async (host: string) => (await edge.fetch(host, '/x?y=1')).location;
  expect(await locationOf('a.example')).toBe('https://a.example/x?y=1');
  expect(await locationOf(`a.example:${edge.httpPort}`)).toBe(
    `https://a.example:${edge.httpsPort}/x?y=1`,
  );
  expect([await locationOf('bare.a.example'), await locationOf('b.example')]).toEqual([
    undefined,
    undefined,
  ]);

  // A check that only met the redirect would let a broken origin through.
  const broken = await startOrigin(() => 502);
  expect(
    (await ctl(`zones set a.example origin=${broken} --rollout --bake 0 --yes --wait`)).code,
  ).toBe(5);

  await upload('a.example', ['a.example']);
  const renewed = (await a.status()).certificate.fingerprint;
  expect(await handshake(edge, 'a.example', { ca })).toBe(renewed);
  expect((await ctl('zones rollback a.example 2 --yes --wait')).code).toBe(0);
  expect([await handshake(edge, 'a.example', { ca }), renewed]).not.toContain(
    certificate.fingerprint,
  );
  expect((await ctl('certs show a.example')).stdout).toMatch(
    /Names +a.example\nIssuer +Test CA\nExpires .*89 days left.*Served by 1 of 1 node: mad-1/s,
  );
  expect((await ctl('certs list --expiring 14d')).stdout).toBe('No certificates.\n');
  expect((await ctl('certs list --expiring 100d')).stdout).toContain('a.example');
});

test('keys reach only the nodes that serve them, as private files that go with the zone', async () => {
  const [secure, plain, dns, elsewhere] = await Promise.all([
    startNode('secure', 'mixed', withTls),
    startNode('plain', 'mixed', ({ nginx }) => ({ nginx })),
    startNode('dns', 'mixed', ({ nsd }) => ({ nsd })),
    startNode('elsewhere', 'other', withTls),
  ]);
  const site = await createSite('c.example', 'mixed', await startOrigin());
  const { code, output, keyLine } = await upload('c.example', ['c.example'], '--wait --fail-fast');
  expect([code, output]).toEqual([
    4,
    expect.stringMatching(/plain .*lacks .*tls \(it has no TLS port/),
  ]);
  await eventually(async () =>
    expect((await site.status()).nodes).toEqual([
      { name: 'plain', problem: expect.stringContaining('no TLS port') },
      { name: 'secure', problem: null },
    ]),
  );

  const [file] = keyFilesOf(secure);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect([plain, elsewhere].flatMap(keyFilesOf)).toEqual([]);
  const { zone_id } = await site.status();
  const body = { certificates: [{ zone_id, id: /(\w+)\.pem$/.exec(file)[1] }] };
  const ask = ({ token }) => stack.request('POST', '/v1/keys', { token, body });
  expect((await ask(secure)).body.items[0].pem).toContain(keyLine);
  expect((await ask(elsewhere)).body.items).toMatchObject([{ pem: null }]);
  expect([(await ask(plain)).status, (await ask(dns)).status]).toEqual([403, 403]);

  const database = new pg.Client(stack.databaseUrl);
  await database.connect();
  onTestFinished(() => database.end());
  const { rows } = await database.query("SELECT database_to_xml(true, false, '')::text AS text");
  const polled = await stack.request('POST', '/v1/edge/poll', {
    token: elsewhere.token,
    body: { applied: null },
  });
  const history = await ctl('zones history c.example --json');
  for (const text of [
    rows[0].text,
    readFileSync(join(stack.dir, 'tidemark.log'), 'utf8'),
    output,
    history.stdout,
    JSON.stringify(polled.body),
  ]) {
    expect(text).not.toContain(keyLine);
  }
  expect(rows[0].text).toContain('BEGIN CERTIFICATE');

  await dns.agent.stop();
  const claim = { applied: null, capabilities: ['tls', 'tls_server'] };
  await stack.request('POST', '/v1/edge/poll', { token: dns.token, body: claim });
  await eventually(async () => expect((await ask(dns)).body.detail).toContain('tls_keys=true'));
  const asOperator = { ...stack.ctlEnv, TIDEMARK_TOKEN: stack.operatorToken };
  expect((await runCommand(['ctl', 'nodes', 'set', 'dns', 'tls_keys=true'], asOperator)).code).toBe(
    0,
  );
  expect((await ask(dns)).body.items[0].pem).toContain(keyLine);
  dns.start();

  await ctl('zones set c.example tls=off --yes');
  expect((await ask(secure)).body.items).toMatchObject([{ pem: null }]);
  await ctl('zones set c.example tls=custom --yes');
  await eventually(async () =>
    expect((await site.status()).nodes).toContainEqual({ name: 'secure', problem: null }),
  );

  writeFileSync(file, 'damaged');
  await eventually(() => expect(readFileSync(file, 'utf8')).toContain(keyLine));
  expect((await ctl('zones delete c.example --yes --wait')).code).toBe(0);
  expect(keyFilesOf(secure)).toEqual([]);
  const kept = await database.query('SELECT private_key FROM certificates WHERE zone_id = $1', [
    zone_id,
  ]);
  expect(kept.rows).toEqual([{ private_key: null }]);
});

test('a node does not confirm a certificate that its own handshake does not show', async () => {
  const own = await issueCertificate('d.example', { names: ['d.example'] });
  const edge = await startNode('shadowed', 'shadow', ({ root, tlsNginx }) => {
    const include_file = join(root, 'own.conf');
    // nginx loads this one last, in place of the zone's.
    writeFileSync(
      include_file,
      `ssl_certificate "data:${own.certificatePem}"; ssl_certificate_key "data:${own.keyPem}";`,
    );
    return { nginx: { ...tlsNginx, include_file } };
  });
  await createSite('d.example', 'shadow', await startOrigin());
  const { code, output } = await upload('d.example', ['d.example'], '--wait --fail-fast');
  expect([code, output]).toEqual([4, expect.stringContaining('shows another certificate')]);
  expect((await edge.fetch('d.example')).status).toBe(200);
});

test('one deleted certificate file has all of them checked', async () => {
  const edge = await startNode('wiped', 'wiped', (own) => ({
    ...withTls(own),
    audit_interval: '2s',
  }));
  const origin = await startOrigin();
  const names = Array.from({ length: 60 }, (_, place) => `z${place}.wiped.example`);
  for (const name of names) {
    const params = { org: stack.org, zone: name };
    const body = { name, pools: ['wiped'], settings: { origin, waf_level: 'off' } } as const;
    await stack.client.call('createZone', { params, body });
    const issued = await issueCertificate(name, { names: [name], issuer: authority });
    await stack.client.call('uploadCertificate', {
      params,
      body: { certificate: issued.certificatePem, key: issued.keyPem },
    });
  }
  expect((await ctl(`zones wait ${names.at(-1)}`)).code).toBe(0);

  for (const file of keyFilesOf(edge)) rmSync(file);
  // A later round of checks would find the rest, so what counts is that the first repair is whole.
  await eventually(() => expect(keyFilesOf(edge).length).toBeGreaterThan(0));
  expect((await ctl(`records set ${names[0]} @/TXT content=next --yes --wait`)).code).toBe(0);
  expect(keyFilesOf(edge)).toHaveLength(names.length);
  for (const name of names) await handshake(edge, name, { ca });
});

/** Version 0.2.0 took such a chain. */
async function storeUnusableChain(params: object, host: string) {
  const [old, top, own] = await Promise.all(['Old', 'Top', 'site'].map((name) => party(name)));
  const certificate = await sign(own, top, { host });
  await stack.client.call('uploadCertificate', {
    params,
    body: { certificate, key: own.keyPem },
  });
  const database = new pg.Client(stack.databaseUrl);
  await database.connect();
  onTestFinished(() => database.end());
  await database.query('UPDATE certificates SET chain = chain || $2 WHERE chain = $1', [
    certificate,
    await sign(top, old, { hash: 'SHA-1' }),
  ]);
}

test('a stored chain that nginx cannot use fails no handshake of a visitor', async () => {
  const edge = await startNode('careful', 'careful', withTls);
  const site = await createSite('e.example', 'careful', await startOrigin());
  await upload('e.example', ['e.example']);
  const good = (await site.status()).certificate.fingerprint;
  await edge.agent.stop();

  await storeUnusableChain(site.params, 'e.example');

  edge.start();
  await eventually(() => handshake(edge, 'e.example'));
  let isRefused = false;
  const waiting = ctl('zones wait e.example --fail-fast').finally(() => {
    isRefused = true;
  });
  while (!isRefused) expect(await handshake(edge, 'e.example')).toBe(good);
  expect((await waiting).code).toBe(4);
});

test("a new site's unusable chain is tried before a reload, once it has failed or below a parent", async () => {
  const edge = await startNode('wary', 'wary', withTls);
  const origin = await startOrigin();
  await createSite('f.example', 'wary', origin);
  await edge.agent.stop();
  for (const zone of ['g.example', 'shop.f.example']) {
    const body = {
      name: zone,
      pools: ['wary'],
      settings: { origin },
      records: [{ name: '@', type: 'A', content: ['192.0.2.1'] }],
    };
    await stack.client.call('createZone', { params: { org: stack.org }, body });
    await storeUnusableChain({ org: stack.org, zone }, zone);
  }

  edge.start();
  async function reasonFor(zone: string) {
    const { nodes } = await stack.client.call('getPropagation', {
      params: { org: stack.org, zone },
    });
    return nodes[0].rejection.reason;
  }
  const beforeReload = /^a TLS handshake with its certificate failed/;
  expect(await eventually(() => reasonFor('shop.f.example'))).toMatch(beforeReload);
  await eventually(async () => expect(await reasonFor('g.example')).toMatch(beforeReload));
});

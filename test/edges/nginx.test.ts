import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import type { WafLevel } from '@tidemark/contracts';
import { findPrograms } from '@tidemark/embedded';
import { expect, onTestFinished, test } from 'vitest';
import { selfSigned } from '../agent/certificate.ts';
import { startForTest, temporaryFolder } from '../agent/folder-node.ts';
import { edited, ScriptedGateway, zone } from '../agent/scripted-gateway.ts';
import { eventually } from '../support/processes.ts';
import { INJECTION, realEdge, site, startOrigin, withAddress, withSettings } from './real-edge.ts';

async function setUp() {
  const [edge, gateway] = [await realEdge(), await ScriptedGateway.start()];
  const base = { url: gateway.url, token: 't', state: edge.state, audit_interval: '200ms' };
  const start = (options = {}) => startForTest({ ...base, nginx: edge.nginx, ...options });
  return { edge, gateway, start, origin: await startOrigin() };
}

test('each zone has its own paranoia level, which no client or hand edit can change', async () => {
  const { edge, gateway, start, origin } = await setUp();
  const levels: WafLevel[] = ['off', 'low', 'medium', 'high'];
  start();
  const { applied } = await gateway.confirmed(
    levels.map((level) => site(`${level}.example`, `${origin}/base`, level)),
  );
  const statuses = (path: string, body?: string, headers = {}) =>
    Promise.all(
      levels.map(
        async (level) => (await edge.fetch(`${level}.example`, path, body, headers)).status,
      ),
    );

  expect(await statuses('/products?page=2')).toEqual([200, 200, 200, 200]);
  expect(await statuses(INJECTION, undefined, { 'x-request-id': 'off-1' })).toEqual([
    200, 403, 403, 403,
  ]);
  expect(await statuses('/?note=%60id%60')).toEqual([200, 200, 403, 403]);
  expect(await statuses('/?note=%3Bvi%20notes')).toEqual([200, 200, 200, 403]);
  const json = { 'content-type': 'application/json' };
  expect(await statuses('/', `{"id":"1' OR '1'='1' -- "}`, json)).toEqual([200, 403, 403, 403]);

  // Large enough that a worker must write it to its temporary folder.
  const upload = await edge.fetch('www.off.example', '/a%20b?c', 'x'.repeat(200_000));
  expect(upload.body).toBe('www.off.example /base/a%20b?c 200000');

  const path = join(edge.state, 'waf', 'nginx.conf');
  const written = readFileSync(path, 'utf8');
  writeFileSync(path, written.replaceAll('modsecurity on', 'modsecurity off'));
  await gateway.next((poll) => poll.applied === null);
  await gateway.next((poll) => poll.applied === applied);
  expect(readFileSync(path, 'utf8')).toContain('modsecurity on');
  expect(await statuses(INJECTION)).toEqual([200, 403, 403, 403]);
});

test('no new connection reaches an old worker once a change is confirmed', async () => {
  const { edge, gateway, start, origin } = await setUp();
  let current = site('a.example', origin);
  start();
  for (const [waf_level, status] of [
    ['high', 403],
    ['off', 200],
    ['low', 403],
    ['off', 200],
  ] as const) {
    current = withSettings(current, { waf_level });
    await gateway.confirmed([current]);
    const answers = await Promise.all(
      Array.from({ length: 12 }, () => edge.fetch('a.example', INJECTION)),
    );
    expect(answers.map((answer) => answer.status)).toEqual(Array(12).fill(status));
  }

  const loaded = edge.nginxConfig();
  await gateway.confirmed([
    edited(withAddress(current, '192.0.2.7'), 'note'),
    zone('dns-only.example'),
  ]);
  expect(edge.nginxConfig()).toBe(loaded);

  expect((await edge.fetch('new.a.example')).status).toBe(421);
  await gateway.confirmed([withAddress(current, '192.0.2.7', 'new')]);
  expect((await edge.fetch('new.a.example')).status).toBe(200);
});

test("a zone cannot capture a child zone's hosts", async () => {
  const { edge, gateway, start, origin } = await setUp();
  const parent = ['*', 'www.shop', 'mail'].reduce(
    (body, name) => withAddress(body, '192.0.2.1', name),
    site('a.example', `${origin}/parent`),
  );
  start();
  await gateway.confirmed([
    parent,
    site('shop.a.example', `${origin}/shop`),
    site('mail.a.example', null),
  ]);

  expect((await edge.fetch('any.a.example')).body).toBe('any.a.example /parent/');
  expect((await edge.fetch('www.shop.a.example')).body).toBe('www.shop.a.example /shop/');
  for (const host of ['other.shop.a.example', 'mail.a.example', 'x.mail.a.example', 'b.example']) {
    expect([host, (await edge.fetch(host)).status]).toEqual([host, 421]);
  }
});

test('an origin is pinned to its addresses, and one that is refused harms no other', async () => {
  const { edge, gateway, start, origin } = await setUp();
  const { port } = new URL(origin);
  const [names, nameGateway] = [await realEdge(), await ScriptedGateway.start()];
  const nameServer = startForTest({
    url: nameGateway.url,
    token: 't',
    state: names.state,
    nsd: names.nsd,
  });
  const origins = withAddress(
    withAddress(zone('origins.example'), '127.0.0.1'),
    '127.0.0.2',
    'barred',
  );
  await nameGateway.confirmed([origins]);
  const nginx = { ...edge.nginx, resolvers: names.nsd.listen };
  const agent = start({ nginx });

  const good = site('a.example', `http://www.origins.example:${port}`);
  const { rejected, applied } = await gateway.confirmed([
    good,
    site('b.example', `http://missing.origins.example:${port}`),
    site('c.example', `http://barred.origins.example:${port}`),
    site('d.example', `${origin}/; } server { return 200`),
    site('e.example', `${origin}/$http_x`),
  ]);
  expect(rejected?.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('missing.origins.example does not resolve'),
    expect.stringContaining('does not allow (loopback)'),
    expect.stringContaining('may hold only'),
    expect.stringContaining('may hold only'),
  ]);
  expect(edge.nginxConfig()).not.toMatch(new RegExp(`[b-e]\\.example|127.0.0.2:${port}`));

  await Promise.all([nameServer.stop(), agent.stop()]);
  const restarted = start({ nginx });
  await gateway.next((poll) => poll.applied === applied);
  expect((await edge.fetch('a.example')).status).toBe(200);

  await restarted.stop();
  start({ nginx: { ...nginx, allow_origins: [] } });
  const barred = await gateway.next((poll) => poll.applied === applied);
  expect(barred.rejected).toContainEqual(
    expect.objectContaining({ zone_id: good.zone_id, serving_version: null }),
  );
  expect((await edge.fetch('a.example')).status).toBe(421);
});

test('an https origin is verified by its name, and followed when its address moves', async () => {
  const { edge, gateway, start } = await setUp();
  const tls = await selfSigned('DNS:www.origins.example');
  const server = createServer(tls, (_request, response) => response.end('secure'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address();
  const allow_origins = '127.0.0.0/8';
  start({ nsd: edge.nsd, nginx: { ...edge.nginx, allow_origins, origin_ca_file: tls.path } });
  const origins = withAddress(
    withAddress(zone('origins.example'), '127.0.0.1'),
    '127.0.0.1',
    'other',
  );
  await gateway.confirmed([origins]);

  const sites = ['www', 'other'].map((name) =>
    site(`${name}.example`, `https://${name}.origins.example:${port}`),
  );
  await gateway.confirmed([origins, ...sites]);
  expect((await edge.fetch('www.example')).body).toBe('secure');
  expect((await edge.fetch('other.example')).status).toBe(502);

  await gateway.confirmed([withAddress(origins, '127.0.0.2', 'other'), ...sites]);
  await eventually(() => expect(edge.nginxConfig()).toContain(`server 127.0.0.2:${port} `));
});

test('a folder of authorities verifies origins, and sites of any settings share eight server blocks', async () => {
  const { edge, gateway, start } = await setUp();
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  const origins: string[] = [];
  for (const name of ['first', 'second', 'unknown']) {
    const tls = await selfSigned('DNS:localhost');
    if (name !== 'unknown') writeFileSync(join(folder, `${name}.pem`), tls.cert);
    const server = createServer(tls, (_request, response) => response.end(name));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    origins.push(`https://localhost:${server.address().port}`);
  }
  const { openssl } = await findPrograms(['openssl']);
  execFileSync(openssl.path, ['rehash', folder], { env: { ...process.env, ...openssl.env } });
  start({ nginx: { ...edge.nginx, origin_ca_file: folder } });
  const sites = Array.from({ length: 60 }, (_, place) =>
    withSettings(site(`${place}.example`, origins[place % 3], place % 2 ? 'low' : 'off'), {
      max_body_mb: place + 1,
    }),
  );
  await gateway.confirmed(sites);
  const answers = await Promise.all([0, 1, 2].map((place) => edge.fetch(`${place}.example`)));
  expect(answers).toMatchObject([{ body: 'first' }, { body: 'second' }, { status: 502 }]);
  expect(edge.nginxConfig().match(/proxy_pass \$tidemark_origin/g).length).toBeLessThanOrEqual(8);
});

test('500 zones with exclusions load into both servers', async () => {
  const { edge, gateway, start, origin } = await setUp();
  const zones = Array.from({ length: 500 }, (_, index) =>
    withSettings(site(`zone-${index}.example`, `${origin}/${index}`, index % 2 ? 'low' : 'off'), {
      waf_exclusions: [{ rule: 942100, path: `/free-${index}`, field: 'ARGS:id' }],
    }),
  );
  start({ nsd: edge.nsd });
  expect((await gateway.confirmed(zones)).rejected).toEqual([]);
  expect(await edge.lookUp('www.zone-499.example')).toBe('192.0.2.1');
  expect((await edge.fetch('www.zone-499.example')).body).toBe('www.zone-499.example /499/');
  const statusOf = async (host: number, free: number) =>
    (await edge.fetch(`zone-${host}.example`, `/free-${free}${INJECTION.slice(1)}`)).status;
  expect([await statusOf(499, 499), await statusOf(499, 497), await statusOf(497, 499)]).toEqual([
    200, 403, 403,
  ]);
  expect(await statusOf(498, 0)).toBe(200);
});

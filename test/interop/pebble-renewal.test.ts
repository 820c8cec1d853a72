import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { get } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { freePort } from '@tidemark/embedded';
import pg from 'pg';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { claimDue } from '../../services/config/src/certificates/issuance/store.ts';
import { sceneOn } from '../certificates/scene.ts';
import { handshake } from '../certificates/tls-client.ts';
import { startOrigin } from '../edges/real-edge.ts';
import { eventually } from '../support/processes.ts';
import { readMetric } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { type Pebble, startPebble } from './pebble.ts';

const DAY_MS = 86_400_000;
const inDays = (days: number) => new Date(Date.now() + days * DAY_MS).toISOString();
const TIMING = {
  TIDEMARK_POLL_INTERVAL: '500ms',
  TIDEMARK_LAGGING_AFTER: '2s',
  TIDEMARK_OFFLINE_AFTER: '2s',
};

/** What this Pebble lacks: renewal information, and rate limits. */
const ca = {
  window: null as null | object,
  retryAfter: '',
  refusal: '',
  askedAbout: [] as string[],
};
const front = createServer(async (request, response) => {
  const url = `http://${request.headers.host}`;
  const reply = (status: number, body: object, headers = {}) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify(body));
  if (request.url.startsWith('/renewal/')) {
    ca.askedAbout.push(request.url.slice('/renewal/'.length));
    return reply(ca.window ? 200 : 404, { suggestedWindow: ca.window });
  }
  if (request.url === '/limited')
    return reply(429, { detail: 'too many orders' }, { 'retry-after': ca.retryAfter });
  if (request.url === '/refused') {
    const detail = ca.refusal;
    ca.refusal = '';
    return reply(403, { detail });
  }
  const [answer] = await once(
    get(pebble.directory, { ca: readFileSync(pebble.caFile) }),
    'response',
  );
  const limited = ca.retryAfter && { newOrder: `${url}/limited` };
  const refused = ca.refusal && { newOrder: `${url}/refused` };
  const renewalInfo = `${url}/renewal`;
  return reply(200, { ...(await json(answer)), renewalInfo, ...limited, ...refused });
});

let stack: Stack;
let pebble: Pebble;
let dnsPort: number;
beforeAll(async () => {
  dnsPort = await freePort();
  pebble = await startPebble(dnsPort, { refusedNoncePercent: 5 });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  const directory = `http://127.0.0.1:${(front.address() as AddressInfo).port}/dir`;
  const env = { ...TIMING, NODE_EXTRA_CA_CERTS: pebble.caFile, TIDEMARK_ACME_DIRECTORY: directory };
  stack = await startStack({ env });
});
afterAll(async () => {
  front.close();
  await Promise.all([stack?.stop(), pebble?.stop()]);
});

beforeEach(() => {
  Object.assign(ca, { window: null, retryAfter: '', refusal: '' });
});

const { startNode, createSite, ctl, forgetAccount } = sceneOn(() => stack);

async function automaticSite(name: string) {
  const pool = name.replace('.', '-');
  const nsd = { listen: `127.0.0.1:${dnsPort}` };
  const edge = await startNode(pool, pool, ({ tlsNginx }) => ({ nsd, nginx: tlsNginx }));
  const site = await createSite(name, pool, await startOrigin(), []);
  expect((await ctl(`zones set ${name} tls=auto --yes --wait`)).code).toBe(0);
  const { zone_id, certificate } = await site.status();
  await forgetAccount();
  const database = new pg.Client(stack.databaseUrl);
  await database.connect();
  onTestFinished(() => database.end());
  return {
    ...site,
    pool,
    database,
    /** As if so many of the certificate's 90 days had passed. */
    async age(days: number) {
      const sql = `WITH aged AS (UPDATE certificates SET not_before = $2, not_after = $3 WHERE zone_id = $1)
        UPDATE issuances SET check_at = now(), renewal_info_at = NULL WHERE zone_id = $1`;
      const startMs = Date.now() - days * DAY_MS;
      await database.query(sql, [zone_id, new Date(startMs), new Date(startMs + 90 * DAY_MS)]);
    },
    renewed: () =>
      eventually(async () =>
        expect(await handshake(edge, name, { ca: pebble.rootPem })).not.toBe(
          certificate.fingerprint,
        ),
      ),
    issuanceBecomes: (fields: object) =>
      eventually(async () => {
        const { issuance } = await site.status();
        expect(issuance).toMatchObject(fields);
        return issuance;
      }),
  };
}

test('an offline node delays a renewal by one attempt', async () => {
  const site = await automaticSite('a.example');
  await stack.operator.call('createNode', { body: { name: 'dead', pool: site.pool } });
  await site.age(61);
  await site.issuanceBecomes({
    state: 'failing',
    error: expect.stringContaining('dead (has no poll on record)'),
  });
  await ctl('certs renew a.example');
  await site.renewed();
});

test('a node that never takes the challenge cannot let the certificate expire', async () => {
  const site = await automaticSite('b.example');
  await startNode('refusing', site.pool, ({ root }) => ({
    dir: `${root}/zones`,
    dns_only: true,
    check: 'false',
  }));
  await site.age(61);
  await site.issuanceBecomes({
    failures: 1,
    error: expect.stringContaining('refusing (rejected version'),
  });
  await ctl('certs renew b.example');
  await site.issuanceBecomes({ failures: 2 });
  await site.age(80);
  await ctl('certs renew b.example');
  await site.renewed();
});

test('a host that cannot be had does not let the certificate of the others expire', async () => {
  const site = await automaticSite('d.example');
  for (const name of ['_acme-challenge.eu.shop', 'eu.shop'])
    await ctl(`records set d.example ${name}/CNAME content=other.example. --yes`);
  await ctl('hosts set d.example eu.shop --yes');
  await site.age(61);
  await ctl('certs renew d.example');
  await site.renewed();
  await site.issuanceBecomes({ state: 'idle', error: null });
  expect(await site.status()).toMatchObject({
    uncovered_hosts: ['eu.shop.d.example'],
    left_out: [
      { name: 'eu.shop.d.example', reason: expect.stringContaining('shop.d.example/CNAME') },
    ],
  });
});

test('a CA that always wants a renewal, or a retry at once, is not asked again and again', async () => {
  onTestFinished(() => void Object.assign(ca, { window: null, retryAfter: '' }));
  ca.window = { start: inDays(-2), end: inDays(-1) };
  const orders = pebble.countOf(/Added order/);
  const site = await automaticSite('e.example');
  await site.issuanceBecomes({ state: 'idle', renew_at: expect.toSatisfy((at) => at > inDays(0)) });
  expect(pebble.countOf(/Added order/)).toBe(orders + 1);

  ca.retryAfter = '0';
  const askedAtMs = Date.now();
  await ctl('certs renew e.example');
  const { retry_at } = await site.issuanceBecomes({ state: 'failing', failures: 1 });
  expect(Date.parse(retry_at) - askedAtMs).toBeGreaterThan(4000);
  await ctl('zones set e.example tls=off --yes');
});

test("the CA's suggestion sets the time of renewal, and its rate limit is waited out", async () => {
  const site = await automaticSite('c.example');
  const later = { start: inDays(10), end: inDays(11) };
  ca.window = later;
  await site.age(1);
  await site.issuanceBecomes({
    renew_at: expect.toSatisfy((at) => at >= later.start && at <= later.end),
  });
  expect(ca.askedAbout.at(-1)).toMatch(/^[\w-]+\.[\w-]+$/);

  ca.window = { start: inDays(-2), end: inDays(-1) };
  ca.retryAfter = '7200';
  await site.age(80);
  const limited = await site.issuanceBecomes({
    state: 'failing',
    error: expect.stringContaining('too many orders'),
  });
  expect(Date.parse(limited.retry_at) - Date.now()).toBeGreaterThan(7000_000);
  await ctl('certs renew c.example');
  for (const tls of ['off', 'auto']) await ctl(`zones set c.example tls=${tls} --yes`);
  const { state, error, failures, retry_at } = limited;
  expect((await site.status()).issuance).toMatchObject({ state, error, failures, retry_at });
  await eventually(async () => {
    expect(await readMetric(stack.url, 'tidemark_certificates_expiring')).toBeGreaterThan(0);
    expect(await readMetric(stack.url, 'tidemark_certificates_failing')).toBeGreaterThan(0);
  });
});

const namesOf = async (site) => (await site.status()).certificate.names;

test('where CAA forbids a wildcard, the apex, www and the listed hosts are ordered', async () => {
  const site = await automaticSite('f.example');
  await ctl('records set f.example @/CAA --yes', 'content=0 issuewild ";"');
  await ctl('records set f.example vpn/A content=192.0.2.1 --yes');
  await ctl('hosts set f.example api --yes');
  expect((await ctl('certs renew f.example --wait')).code).toBe(0);
  expect(await namesOf(site)).toEqual(['api.f.example', 'f.example', 'www.f.example']);

  const other = await createSite('g.example', site.pool, await startOrigin());
  ca.refusal = 'CAA record for example prevents issuance';
  expect((await ctl('zones set g.example tls=auto --yes --wait --fail-fast')).code).toBe(0);
  expect(await namesOf(other)).toEqual(['g.example', 'www.g.example']);
});

test('the deeper names of a certificate from before an upgrade stay while they are hosts', async () => {
  const site = await automaticSite('h.example');
  await ctl('records set h.example a.b/A content=192.0.2.1 --yes');
  await site.database.query('UPDATE issuances SET kept_names = $2 WHERE zone_id = $1', [
    (await site.status()).zone_id,
    ['a.b.h.example', 'gone.b.h.example', 'h.example'],
  ]);
  expect((await ctl('certs renew h.example --wait')).code).toBe(0);
  expect(await namesOf(site)).toEqual(['*.h.example', 'a.b.h.example', 'h.example']);
});

test('a renewal that is due is taken before an order that has waited longer', async () => {
  const site = await automaticSite('k.example');
  const { zone_id } = await site.status();
  const { database } = site;
  const waiting = await (await createSite('l.example', site.pool, await startOrigin())).status();
  await site.issuanceBecomes({ state: 'idle' });
  // Never committed, so that the service does not take them first.
  await database.query('BEGIN');
  await database.query("INSERT INTO issuances (zone_id, check_at) VALUES ($1, '2020-01-01')", [
    waiting.zone_id,
  ]);
  await database.query(
    'UPDATE issuances SET check_at = now(), renew_at = now() WHERE zone_id = $1',
    [zone_id],
  );
  const queries = { rows: async (sql, values) => (await database.query(sql, values)).rows };
  const [{ holder }] = await queries.rows('SELECT holder FROM lease', []);
  expect(await claimDue(queries, holder, [], 1)).toMatchObject([{ zone_id }]);
  await database.query('ROLLBACK');
});

test("an organisation's orders are limited, across deleted zones, but its renewals and others' go on", async () => {
  const site = await automaticSite('i.example');
  const { name: other } = await stack.operator.call('createOrg', { body: { name: 'other' } });
  const settings = { origin: await startOrigin(), tls: 'auto' } as const;
  async function attempt(org: string, name: string) {
    const params = { org, zone: name };
    await stack.operator.call('createZone', {
      params,
      body: { name, pools: [site.pool], settings },
    });
    const issuance = await eventually(async () => {
      const { issuance } = await stack.operator.call('getCertificate', { params });
      expect(issuance.state).not.toBe('working');
      return issuance;
    });
    await stack.operator.call('deleteZone', { params });
    return issuance.error;
  }

  const errors = [];
  while (errors.length <= 30 && !errors.at(-1)?.includes('an hour')) {
    ca.refusal = 'not this name';
    errors.push(await attempt(stack.org, 'loop.example'));
  }
  ca.refusal = '';
  expect(errors.at(-1)).toContain('An organisation can make 30 orders an hour');
  await site.age(61);
  await site.renewed();
  expect(await attempt(other, 'j.example')).toBeNull();

  await site.database.query(
    'INSERT INTO acme_orders (org_id, is_renewal) SELECT gen_random_uuid(), false FROM generate_series(1, 30)',
  );
  expect(await attempt(other, 'j.example')).toContain('All organisations together can make 60');
  await site.database.query(
    'UPDATE acme_orders SET org_id = gen_random_uuid() WHERE org_id = (SELECT id FROM orgs WHERE name = $1)',
    [other],
  );
  expect(await attempt(other, 'first.example')).toBeNull();
});

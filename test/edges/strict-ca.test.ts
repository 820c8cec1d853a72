import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { sceneOn } from '../certificates/scene.ts';
import { handshake } from '../certificates/tls-client.ts';
import { eventually } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { startOrigin } from './real-edge.ts';
import { startStrictCa } from './strict-ca.ts';

let stack: Stack;
let ca: Awaited<ReturnType<typeof startStrictCa>>;
beforeAll(async () => {
  ca = await startStrictCa();
  const env = { TIDEMARK_ACME_DIRECTORY: ca.directory, TIDEMARK_SECRET_KEY: 's'.repeat(32) };
  stack = await startStack({ env });
});
afterAll(() => Promise.all([stack?.stop(), ca?.stop()]));

const { startNode, createSite, ctl, forgetAccount } = sceneOn(() => stack);

async function startSite(pool: string, hosts: string[]) {
  const edge = await startNode(pool, pool, ({ nsd, tlsNginx }) => ({ nsd, nginx: tlsNginx }));
  ca.resolver = edge.resolver;
  const zone = `${pool}.example`;
  const site = await createSite(zone, pool, await startOrigin(), hosts);
  const change = (body) => stack.client.call('changeZone', { params: site.params, body });
  return {
    ...site,
    zone,
    edge,
    change,
    alias: (name: string, target: string) =>
      change({ changes: [{ op: 'set', name, type: 'CNAME', content: [target] }] }),
    async secure(listed: string[]) {
      const { version } = await change({
        settings: { tls: 'auto', hosts: listed.map((name) => ({ name })) },
      });
      const { outcome, answer } = await stack.client.waitForPropagation({
        ...site.params,
        version,
        timeoutMs: 90_000,
      });
      expect(outcome, JSON.stringify((await site.status()).issuance)).toBe('done');
      return answer;
    },
    hasHttps: (host: string) =>
      handshake(edge, `${host}.${zone}`, { ca: ca.rootPem }).then(
        () => true,
        () => false,
      ),
  };
}

test('a zone with 150 hosts gets HTTPS for each, within the limit on nonces', async () => {
  const hosts = Array.from({ length: 150 }, (_, place) =>
    place < 60 ? `h${place}.eu` : `h${place}`,
  );
  const site = await startSite('many', hosts);
  await site.secure(hosts.slice(0, 60));
  for (const host of hosts) expect(await site.hasHttps(host), host).toBe(true);
  expect([ca.orders.at(-1).length, ca.throttledCount]).toEqual([62, 0]);
});

test('names that the CA refuses, at the order or later, are left out and named', async () => {
  const refused = ['ab--cd.eu', 'caa.eu', 'stalled.eu', 'vendor.eu'];
  const site = await startSite('some', ['www', 'good.eu', ...refused]);
  await site.alias('_acme-challenge.vendor.eu', 'proof.vendor.example.');
  ca.forbidden.add('caa.eu.some.example');
  ca.stalling.add('stalled.eu.some.example');
  await site.secure(['good.eu', ...refused]);

  expect([await site.hasHttps('www'), await site.hasHttps('good.eu')]).toEqual([true, true]);
  const { left_out, issuance } = await site.status();
  expect(left_out).toEqual([
    { name: 'ab--cd.eu.some.example', reason: expect.stringContaining('invalid label') },
    { name: 'caa.eu.some.example', reason: expect.stringContaining('CAA') },
    { name: 'stalled.eu.some.example', reason: 'The lookup timed out' },
    {
      name: 'vendor.eu.some.example',
      reason: expect.stringContaining("out of the organisation's zones"),
    },
  ]);
  expect(issuance.error).toBeNull();
  expect((await ctl('certs show some.example')).stdout).toMatch(
    /Left out +stalled.eu.some.example: The lookup/,
  );

  ca.stalling.clear();
  await ctl('certs renew some.example');
  await eventually(async () => expect(await site.hasHttps('stalled.eu')).toBe(true));
});

test('a name that has HTTPS is dropped only when the certificate is about to expire', async () => {
  const site = await startSite('kept', ['www', 'api.eu']);
  await site.secure(['api.eu']);
  ca.forbidden.add('api.eu.kept.example');
  await ctl('certs renew kept.example');
  await eventually(async () => expect((await site.status()).issuance.error).toContain('CAA'));
  expect(await site.hasHttps('api.eu')).toBe(true);

  await query(
    stack.databaseUrl,
    "UPDATE certificates SET not_before = now() - interval '1 year' WHERE 'api.eu.kept.example' = ANY(names)",
  );
  await ctl('certs renew kept.example');
  await eventually(async () => {
    expect((await site.status()).certificate.names.sort()).toEqual([
      '*.kept.example',
      'kept.example',
    ]);
  });
});

test("a challenge follows a CNAME into the organisation's own zone, and into no other's", async () => {
  const site = await startSite('alias', ['www', 'api.eu']);
  await stack.operator.call('createOrg', { body: { name: 'rival' } });
  const create = (org: string, name: string) =>
    stack.operator.call('createZone', { params: { org }, body: { name, pools: ['alias'] } });
  await create(stack.org, 'proofs.example');
  await create('rival', 'rival.example');
  await site.alias('_acme-challenge', 'alias.proofs.example.');
  await site.alias('_acme-challenge.api.eu', 'alias.rival.example.');
  await site.secure(['api.eu']);

  expect([await site.hasHttps('www'), await site.hasHttps('api.eu')]).toEqual([true, false]);
  const rival = await stack.operator.call('getZone', {
    params: { org: 'rival', zone: 'rival.example' },
  });
  expect(rival.version).toBe(1);
  await eventually(() =>
    expect(site.edge.resolver().resolveTxt('alias.proofs.example')).rejects.toThrow('ENOTFOUND'),
  );
});

test('a name that is too deep for the wildcard is not redirected to HTTPS', async () => {
  const site = await startSite('deep', ['*']);
  await site.secure([]);
  await ctl('zones set deep.example force_https=true --yes --wait');
  const statusOf = async (host: string) => (await site.edge.fetch(`${host}deep.example`)).status;
  expect(await Promise.all(['', 'a.', 'a.b.'].map(statusOf))).toEqual([308, 308, 200]);
});

test("a CNAME to a vendor at the apex's challenge leaves www its certificate", async () => {
  const site = await startSite('vendor', ['www', 'shop']);
  await site.alias('_acme-challenge', 'proof.elsewhere.example.');
  const { caveats } = await site.secure([]);
  expect((await site.status()).certificate.names).toEqual(['www.vendor.example']);
  expect(JSON.stringify(caveats)).toContain('shop.vendor.example');
});

test('a stalled order shows its error, and the next attempt is a new order', async () => {
  const site = await startSite('stall', ['www']);
  for (const name of ['stall.example', '*.stall.example']) ca.stalling.add(name);
  const { version } = await site.change({ settings: { tls: 'auto' } });
  await eventually(async () =>
    expect((await site.status()).issuance.error).toContain('The lookup timed out'),
  );
  const answer = await stack.client.call('getPropagation', {
    params: site.params,
    query: { version },
  });
  expect(answer.propagated).toBe(false);

  ca.stalling.clear();
  await ctl('certs renew stall.example');
  await eventually(async () => expect(await site.hasHttps('www')).toBe(true));
});

test('an order that the CA has left alone for an hour is not resumed', async () => {
  const site = await startSite('silent', ['www']);
  ca.silent.add('silent.example');
  const orders = () => ca.orders.filter((names) => names.includes('silent.example')).length;
  await site.change({ settings: { tls: 'auto' } });
  await eventually(() => expect(ca.ignoredCount).toBeGreaterThan(0));
  await stack.services.config.stop();
  ca.silent.clear();
  await query(stack.databaseUrl, "UPDATE issuances SET ordered_at = ARRAY[now() - interval '61m']");
  await stack.services.config.start();
  await eventually(async () => expect(await site.hasHttps('www')).toBe(true));
  expect(orders()).toBe(2);
});

test('a binding key is not used without a contact', async () => {
  const site = await startSite('bound', ['www']);
  async function restartWith(env) {
    await stack.services.config.stop();
    await stack.services.config.start(undefined, env);
  }
  await forgetAccount();
  const binding = { TIDEMARK_ACME_EAB: 'key-1:c2VjcmV0' };
  await restartWith(binding);
  onTestFinished(() => restartWith({}));
  const before = ca.accountRequests;
  await site.change({ settings: { tls: 'auto' } });
  await eventually(async () =>
    expect((await site.status()).issuance.error).toContain('TIDEMARK_ACME_EMAIL'),
  );
  expect(ca.accountRequests).toBe(before);

  await restartWith({ ...binding, TIDEMARK_ACME_EMAIL: 'ops@example.net' });
  await ctl('certs renew bound.example');
  await eventually(async () => expect(await site.hasHttps('www')).toBe(true));
});

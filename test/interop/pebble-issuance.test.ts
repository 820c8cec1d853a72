import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '@tidemark/embedded';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { sceneOn } from '../certificates/scene.ts';
import { handshake } from '../certificates/tls-client.ts';
import { realEdge, startOrigin } from '../edges/real-edge.ts';
import { eventually } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { followStatusEvents } from '../support/status-feed.ts';
import { startReceiver } from '../teams/receiver.ts';
import { type Pebble, startPebble } from './pebble.ts';

const HMAC_KEY = Buffer.alloc(32, 7).toString('base64url');
const ORDER = /Added order/;
const VALIDATION = /Pulled a task from the Tasks queue/;

let stack: Stack;
let pebble: Pebble;
let dnsPort: number;
beforeAll(async () => {
  dnsPort = await freePort();
  const binding = {
    externalAccountBindingRequired: true,
    externalAccountMACKeys: { 'key-1': HMAC_KEY },
  };
  pebble = await startPebble(dnsPort, { config: binding, refusedNoncePercent: 5 });
  const env = {
    NODE_EXTRA_CA_CERTS: pebble.caFile,
    TIDEMARK_ACME_DIRECTORY: pebble.directory,
    TIDEMARK_ACME_EAB: `key-1:${HMAC_KEY}`,
    TIDEMARK_ACME_EMAIL: 'ops@example.net',
    TIDEMARK_SECRET_KEY: 'k'.repeat(32),
    TIDEMARK_WEBHOOK_ALLOW: '127.0.0.1',
  };
  stack = await startStack({ separate: true, env });
});
afterAll(() => Promise.all([stack?.stop(), pebble?.stop()]));

const { startNode, createSite, ctl, forgetAccount } = sceneOn(() => stack);

/** An edge that the CA asks, and one whose changes a test can hold up. */
async function startFleet(pool: string) {
  const nsd = { listen: `127.0.0.1:${dnsPort}` };
  const asked = await startNode(`${pool}-asked`, pool, (edge) => ({ nsd, nginx: edge.tlsNginx }));
  const edge = await realEdge(dnsPort);
  const hold = join(edge.root, 'hold');
  const check = `while [ -e '${hold}' ]; do sleep 0.02; done`;
  const settings = { dir: join(edge.root, 'zones'), check, nginx: edge.tlsNginx };
  const slow = await startNode(`${pool}-slow`, pool, () => settings, edge);
  return {
    edges: [asked, slow],
    hold: () => writeFileSync(hold, ''),
    release: () => rmSync(hold),
    /** As the CA would find them. */
    challengesAt: (host: string) =>
      edge
        .resolver()
        .resolveTxt(`_acme-challenge.${host}`)
        .then(
          (values) => values.flat(),
          () => [],
        ),
  };
}

test('tls=auto ends in a handshake that verifies on every edge, and makes public only the names that are listed', async () => {
  const { edges, challengesAt } = await startFleet('first');
  const hosts = ['www', 'vpn', 'a.b', '_service', 'in.child'];
  hosts.push(...Array.from({ length: 120 }, (_, place) => `desk-${place}`));
  const site = await createSite('a.example', 'first', await startOrigin(), hosts);
  await createSite('child.a.example', 'first', await startOrigin());
  const expectServed = async (host: string) => {
    const { fingerprint } = (await site.status()).certificate;
    for (const edge of edges)
      expect(await handshake(edge, host, { ca: pebble.rootPem })).toBe(fingerprint);
  };

  const set = await ctl('zones set a.example tls=auto --yes --wait');
  expect(set).toMatchObject({
    code: 0,
    output: expect.stringMatching(
      /No certificate is ordered for a\.b\.a\.example:.*Issued for \*\.a\.example, a\.example, until/s,
    ),
  });
  await expectServed('www.a.example');
  expect(await challengesAt('a.example')).toEqual([]);
  const { certificate, issuance } = await site.status();
  const [start, end, renewal] = [
    certificate.not_before,
    certificate.not_after,
    issuance.renew_at,
  ].map(Date.parse);
  expect((renewal - start) / (end - start)).toBeCloseTo(2 / 3);

  await ctl('records set a.example covered/A content=192.0.2.2 --yes --wait');
  await expectServed('covered.a.example');
  const deeper = await ctl('records set a.example c.d/A content=192.0.2.2 --yes --wait');
  expect(deeper.output).toContain('No certificate is ordered for c.d.a.example');

  const listed = await ctl('hosts set a.example C.D.a.example. --yes --wait');
  expect([listed.code, listed.output]).toEqual([0, expect.stringContaining('public logs')]);
  await expectServed('c.d.a.example');
  expect(await site.status()).toMatchObject({
    certificate: { names: ['*.a.example', 'a.example', 'c.d.a.example'] },
    uncovered_hosts: ['a.b.a.example'],
  });
  expect((await ctl('hosts list a.example')).output).toMatch(/^HOST +ORIGIN\nc\.d +http:\S+\n$/);
  expect((await ctl('hosts set a.example _service --yes')).output).toContain('only letters');
  expect((await ctl('hosts unset a.example c.d --yes --wait')).code).toBe(0);
  expect(pebble.countOf(ORDER)).toBe(2);
});

test('a version that brings a host is not propagated before its certificate', async () => {
  const fleet = await startFleet('waiting');
  const { params } = await createSite('w.example', 'waiting', await startOrigin());
  const { client } = stack;
  const ask = (query = {}) => client.call('getPropagation', { params, query });
  const feed = await followStatusEvents(stack.natsUrl);
  onTestFinished(feed.close);

  pebble.freeze();
  onTestFinished(pebble.thaw);
  const { change_id, version } = await client.call('updateZone', {
    params,
    body: { settings: { tls: 'auto' } },
  });
  expect((await ctl('records set w.example @/TXT content=other --yes --wait')).code).toBe(0);
  expect(await ask({ change_id })).toMatchObject({
    propagated: false,
    reason: 'awaiting_certificate',
  });
  expect(await ask({ change_id, role: 'dns' })).toMatchObject({ propagated: true });
  const uncovered = [{ from: version, to: version }];
  await eventually(() =>
    expect(feed.events).toContainEqual(
      expect.objectContaining({
        version: version + 1,
        undone: uncovered,
        awaiting_certificate: uncovered,
      }),
    ),
  );
  const adding = await ctl(
    'records set w.example shop/A content=192.0.2.2 --yes --wait=1 --verify',
  );
  expect(adding).toMatchObject({
    code: 4,
    output: expect.stringContaining('waits for the certificate'),
  });
  expect((await ctl('zones explain w.example www/A')).output).toContain('has no HTTPS');

  pebble.thaw();
  expect((await ask({ change_id, wait: 60 })).propagated).toBe(true);
  for (const edge of fleet.edges) await handshake(edge, 'shop.w.example', { ca: pebble.rootPem });
  const deeper = await ctl('records set w.example a.b/A content=192.0.2.2 --yes --wait');
  expect(deeper).toMatchObject({
    code: 0,
    output: expect.stringContaining('No certificate covers a.b.w.example'),
  });

  pebble.freeze();
  const listed = await client.call('updateZone', {
    params,
    body: { settings: { hosts: [{ name: 'a.b' }] } },
  });
  await client.call('updateZone', { params, body: { settings: { tls: 'off' } } });
  expect(await ask({ change_id: listed.change_id })).toMatchObject({
    reason: 'certificate_given_up',
  });
});

test('the CA is not asked while an edge is behind, and one order survives the death of config', async () => {
  const fleet = await startFleet('second');
  const site = await createSite('b.example', 'second', await startOrigin());
  expect((await ctl('zones set b.example tls=auto --yes --wait')).code).toBe(0);
  const first = (await site.status()).certificate.fingerprint;
  const [orders, validations] = [pebble.countOf(ORDER), pebble.countOf(VALIDATION)];
  const { params } = site;
  const body = {
    changes: [{ op: 'add', name: '@', type: 'TXT', value: 'trial' }],
    manual: true,
    bake: 0,
  };
  const rollout = await stack.client.call('startRollout', { params, body });
  const exported = await stack.client.call('exportZoneFile', { params });

  await forgetAccount();
  fleet.hold();
  await ctl('certs renew b.example');
  await eventually(async () => expect(await fleet.challengesAt('b.example')).toHaveLength(2));
  const recordsOf = (file: string) => file.split('\n').filter((line) => !/^;|SOA/.test(line));
  expect(recordsOf(await stack.client.call('exportZoneFile', { params }))).toEqual(
    recordsOf(exported),
  );
  await stack.services.config.stop('SIGKILL');
  await stack.services.config.start();
  // The next replica has taken the order up once it has looked at it again.
  const looks = pebble.countOf(/POST \/my-order/);
  await eventually(() => expect(pebble.countOf(/POST \/my-order/)).toBeGreaterThan(looks));
  await eventually(async () => expect((await site.status()).issuance.state).toBe('working'));
  expect(pebble.countOf(VALIDATION)).toBe(validations);

  fleet.release();
  await eventually(async () => {
    for (const edge of fleet.edges)
      expect(await handshake(edge, 'b.example', { ca: pebble.rootPem })).not.toBe(first);
  });
  expect([pebble.countOf(ORDER), pebble.countOf(VALIDATION)]).toEqual([
    orders + 1,
    validations + 2,
  ]);
  const after = await stack.client.call('getRollout', {
    params: { ...params, rollout: rollout.id },
  });
  expect(after.state).not.toBe('aborted');
});

test("a failure is shown in the CA's words, and waits before the next attempt", async () => {
  const fleet = await startFleet('third');
  await startNode('unasked', 'unasked', ({ nsd, nginx }) => ({ nsd, nginx }));
  const site = await createSite('c.example', 'unasked', await startOrigin(), []);
  const receiver = await startReceiver();
  await ctl(`webhooks create ${receiver.url} --events certificate.failing`);
  const { code, output } = await ctl('zones set c.example tls=auto --yes --wait --fail-fast');
  expect([code, output]).toEqual([
    4,
    expect.stringMatching(/Failing: The CA refused the order\. c\.example: .*Next attempt/),
  ]);
  const { issuance } = await site.status();
  expect(issuance).toMatchObject({ state: 'failing', failures: 1 });
  expect((await receiver.hears('certificate.failing', 'c.example')).reason).toBe(issuance.error);

  await ctl('zones set c.example pools=third --yes --wait');
  expect((await ctl('certs renew c.example --wait')).code).toBe(0);
  await handshake(fleet.edges[0], 'c.example', { ca: pebble.rootPem });
});

import { createPrivateKey, generateKeyPairSync } from 'node:crypto';
import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { selfSigned } from '../agent/certificate.ts';
import { query } from '../support/query.ts';
import { addZone } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { party, sign } from './chains.ts';

const root = await issueCertificate('Root');
const middle = await issueCertificate('Middle', { issuer: root });
const issue = (options = {}) =>
  issueCertificate('site', { names: ['a.example'], issuer: middle, ...options });
const site = await issue();
const CHAIN = site.certificatePem + middle.certificatePem;

let stack: Stack;
let path: string;
beforeAll(async () => {
  stack = await startStack();
  path = (await addZone(stack, 'a.example', ['default'])).path;
});
afterAll(() => stack?.stop());

const upload = (certificate: string, key: string, query = '') =>
  stack.request('PUT', `${path}/certificate${query}`, { body: { certificate, key } });
const asFormat = (key: string | Buffer, options: object) =>
  createPrivateKey(key)
    .export({ format: 'pem', ...options })
    .toString();

test('PEM as people have it is the same certificate', async () => {
  expect((await upload(CHAIN, site.keyPem)).body).toMatchObject({
    changed: true,
    diff: {
      settings: [
        { name: 'tls', after: 'custom' },
        { name: 'certificate', before: null },
      ],
    },
  });
  const parameters =
    '-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n';
  const forms: ((pem: string) => string)[] = [
    (pem) => `\ufeff${pem.replaceAll('\n', '\r\n')}`,
    (pem) => pem.replaceAll('-----BEGIN', 'Bag Attributes\nsubject=/CN=a-b\n-----BEGIN'),
    (pem) => pem.replace(/^/gm, '\u00a0 ').trimEnd(),
    (pem) => pem.replaceAll('\n', ' '),
  ];
  const variants = [
    ...forms.map((form) => [form(CHAIN), form(site.keyPem)]),
    [middle.certificatePem + site.certificatePem + site.certificatePem, site.keyPem],
    [site.keyPem + CHAIN, site.keyPem + CHAIN],
    [CHAIN, parameters + asFormat(site.keyPem, { type: 'sec1' })],
  ];
  for (const [certificate, key] of variants) {
    expect((await upload(certificate, key)).body, certificate).toMatchObject({ changed: false });
  }

  const rsa = await selfSigned('DNS:a.example');
  for (const type of ['pkcs1', 'pkcs8']) {
    const { body } = await upload(String(rsa.cert), asFormat(rsa.key, { type }), '?dry_run=true');
    expect(body).toMatchObject({
      changed: true,
      notices: expect.arrayContaining([expect.stringContaining('no chain')]),
    });
  }
});

test('what cannot be served is refused with the cause, and no key is quoted', async () => {
  const past = { notBefore: new Date('2020-01-01'), notAfter: new Date('2020-04-01') };
  const [foreign, expired, early, orphan] = await Promise.all([
    issue({ names: ['b.example'] }),
    issue(past),
    issue({ notBefore: new Date(Date.now() + 3_600_000) }),
    issueCertificate('Old', { issuer: root, ...past }).then(async (issuer) => ({
      issuer,
      ...(await issue({ issuer })),
    })),
  ]);
  const locked = { cipher: 'aes-256-cbc', passphrase: 'secret' };
  const weak = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({
    type: 'pkcs1',
    format: 'pem',
  });
  const cases = [
    [CHAIN, foreign.keyPem, 'key', 'does not match'],
    [CHAIN, asFormat(site.keyPem, { type: 'pkcs8', ...locked }), 'key', 'is encrypted'],
    [CHAIN, asFormat(site.keyPem, { type: 'sec1', ...locked }), 'key', 'is encrypted'],
    [CHAIN, site.keyPem.replace(/\n.{10}/, '\n'), 'key', 'is damaged'],
    [CHAIN, String(weak), 'key', 'at least 2048 bits'],
    [CHAIN, CHAIN, 'key', 'no whole PEM block'],
    [site.keyPem, CHAIN, 'certificate', 'no whole PEM block'],
    [CHAIN.slice(0, -100), site.keyPem, 'certificate', 'cut short'],
    [foreign.certificatePem, foreign.keyPem, 'certificate', 'is for b.example, and for none'],
    [expired.certificatePem, expired.keyPem, 'certificate', 'expired at 2020-04-01'],
    [early.certificatePem, early.keyPem, 'certificate', 'is not valid before'],
    [
      orphan.certificatePem + orphan.issuer.certificatePem,
      orphan.keyPem,
      'certificate',
      'an intermediate',
    ],
  ];
  for (const [certificate, key, field, cause] of cases) {
    const { status, body } = await upload(certificate, key);
    expect([status, body.errors]).toEqual([
      422,
      [{ field, message: expect.stringContaining(cause) }],
    ]);
    expect(JSON.stringify(body)).not.toContain(key.split('\n')[2]);
  }
});

test('settings that could not work are refused', async () => {
  const zone = await addZone(stack, 'b.example', ['default']);
  const detailOf = async (settings: object) =>
    (await stack.request('PATCH', zone.path, { body: { settings } })).body.detail;
  expect(await detailOf({ tls: 'auto' })).toContain('needs TIDEMARK_ACME_DIRECTORY');
  expect(await detailOf({ tls: 'custom' })).toContain('set by uploading');
  expect(await detailOf({ force_https: true })).toContain('while tls is off');
  expect((await stack.request('POST', `${zone.path}/certificate/renew`)).body.code).toBe(
    'not_automatic',
  );
});

test('a certificate that expired while tls was off does not come back unnoticed', async () => {
  await upload(CHAIN, site.keyPem);
  const change = (tls: string) => stack.request('PATCH', path, { body: { settings: { tls } } });
  const { version } = (await change('off')).body;
  const database = new pg.Client(stack.databaseUrl);
  await database.connect();
  await database.query("UPDATE certificates SET not_after = '2020-04-01Z'");
  await database.end();

  expect((await change('custom')).body.detail).toContain('expired at 2020-04-01');
  const body = { version: version - 1 };
  const rollback = await stack.request('POST', `${path}/rollback`, { body });
  expect(rollback.body.notices).toEqual([expect.stringContaining('expired at 2020-04-01')]);
});

test('a link that edges or clients refuse is left out if it is needless, and refused if not', async () => {
  const [old, top, middle, own] = await Promise.all(
    ['Old', 'Top', 'Middle', 'site'].map((name) => party(name)),
  );
  const short = await party('Short', 1024);
  const host = 'a.example';
  const [leaf, link] = [await sign(own, middle, { host }), await sign(middle, top)];
  const sha1 = { hash: 'SHA-1' };
  const send = async (...chain: (string | Promise<string>)[]) =>
    (await upload((await Promise.all(chain)).join(''), own.keyPem)).body;

  await send(leaf, link);
  for (const [extra, notice] of [
    [[sign(top, old, sha1)], /cut before CN=Top, .*SHA-1/],
    [[sign(top, old, { endsInDays: -1 })], /cut before CN=Top, .*expired/],
    [[sign(top, short), sign(short, short)], /cut before CN=Top, .*2048 bits/],
    [[sign(middle, old, sha1)], /Left out/],
  ] as const) {
    expect(await send(leaf, ...extra, link)).toMatchObject({
      changed: false,
      notices: expect.arrayContaining([expect.stringMatching(notice)]),
    });
  }
  expect((await send(leaf, link, sign(top, top, sha1))).notices.join()).not.toMatch(/cut|Left/);

  for (const [chain, cause] of [
    [[sign(own, middle, { host, ...sha1 }), link], 'is signed with SHA-1'],
    [[leaf, sign(middle, top, sha1)], 'an intermediate in its chain is signed with SHA-1'],
    [[leaf, link, sign(top, old, { endsInDays: -1 }), sign(old, old)], 'Replace CN=Top'],
    [[sign(own, short, { host }), sign(short, top)], '2048 bits'],
    [[leaf, sign(middle, top, { host })], 'not marked as a certificate authority'],
    [[sign(own, middle, { host, usage: '1.3.6.1.5.5.7.3.2' }), link], 'not for TLS servers'],
  ] as const) {
    expect((await send(...chain)).detail).toContain(cause);
  }
});

test('a short-lived upload needs attention, since nothing renews it', async () => {
  await upload(CHAIN, site.keyPem);
  await query(
    stack.databaseUrl,
    "UPDATE certificates SET not_before = now() - interval '1 day', not_after = now() + interval '5 days'",
  );
  const { body } = await stack.request('GET', `/v1/orgs/${stack.org}/attention`);
  expect(body.certificates.items).toMatchObject([{ zone: 'a.example' }]);
});

import { X509Certificate } from 'node:crypto';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { findPrograms, freePort } from '@tidemark/embedded';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { sceneOn } from '../certificates/scene.ts';
import { realEdge } from '../edges/real-edge.ts';
import { docsExample } from '../interfaces/docs.ts';
import { ROOT } from '../interfaces/programs.ts';
import { eventually, startProgram, whileRunning } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { type Pebble, startPebble } from './pebble.ts';

const VALIDATION = /Pulled a task from the Tasks queue/;
const CERTIFICATE_FILES = {
  lego: (zone: string) => `.lego/certificates/${zone}.crt`,
  certbot: (zone: string) => `certbot/live/${zone}/cert.pem`,
};

const programs = await findPrograms(['lego', 'certbot']);

let stack: Stack;
let pebble: Pebble;
let dnsPort: number;
beforeAll(async () => {
  const why = 'Run this with `npm run test:interop`, which cuts it off from the network';
  expect(Object.keys(networkInterfaces()), why).toEqual(['lo']);
  dnsPort = await freePort();
  pebble = await startPebble(dnsPort);
  stack = await startStack();
});
afterAll(() => Promise.all([stack?.stop(), pebble?.stop()]));

const { startNode, createSite } = sceneOn(() => stack);

/** A zone on an NSD edge that the CA asks, and on a second whose changes a test can hold up. */
async function startScene(pool: string) {
  const zone = `${pool}.example`;
  const asked = await startNode(
    `${pool}-asked`,
    pool,
    ({ nsd }) => ({ nsd }),
    await realEdge(dnsPort),
  );
  const folder = temporaryFolder();
  const hold = join(folder, 'hold');
  await startNode(`${pool}-slow`, pool, ({ root }) => ({
    dir: join(root, 'zones'),
    check: `while [ -e '${hold}' ]; do sleep 0.02; done`,
  }));
  await createSite(zone, pool, null);
  copyFileSync(join(ROOT, 'examples/certbot-hook.sh'), join(folder, 'certbot-hook.sh'));
  writeFileSync(join(folder, 'token'), `${stack.token}\n`, { mode: 0o600 });

  /** certbot has no setting for a resolver: it looks up no name but the CA's, which is localhost. */
  function start(script: string, env = {}) {
    const onLoopback = `
      lego() { exec '${programs.lego.path}' --server ${pebble.directory} --dns.resolvers 127.0.0.1:${dnsPort} "$@"; }
      certbot() {
        export PYTHONPATH='${programs.certbot.root}/usr/lib/python3/dist-packages'
        exec '${programs.certbot.path}' --server ${pebble.directory} --config-dir certbot --work-dir certbot --logs-dir certbot "$@"
      }`;
    const trust = { LEGO_CA_CERTIFICATES: pebble.caFile, REQUESTS_CA_BUNDLE: pebble.caFile };
    const args = ['-c', `${onLoopback}\n${script}`];
    const started = startProgram(
      'sh',
      args,
      { ...programs.certbot.env, ...trust, no_proxy: '*', ...env },
      folder,
    );
    onTestFinished(async () => void (await started.stop()));
    return started;
  }

  return {
    zone,
    folder,
    start,
    async startDocumented(heading: string, edit = (example: string) => example) {
      const example = await docsExample('zones/acme-clients.md', heading);
      return start(edit(example).replaceAll('example.com', zone), stack.ctlEnv);
    },
    hold: () => writeFileSync(hold, ''),
    release: () => rmSync(hold),
    challenges: () =>
      asked
        .resolver()
        .resolveTxt(`_acme-challenge.${zone}`)
        .catch(() => []),
  };
}

test.each(['lego', 'certbot'] as const)(
  '%s gets a certificate for the apex and its wildcard, once a slowed edge has caught up',
  async (name) => {
    const { zone, folder, ...scene } = await startScene(name);
    const validations = pebble.countOf(VALIDATION);
    scene.hold();
    const client = await scene.startDocumented(name);
    await whileRunning(client, async () => expect(await scene.challenges()).toHaveLength(1));

    // The same challenge times out for another caller, and the client has not gone on meanwhile.
    const [[value]] = await scene.challenges();
    const body = { fqdn: `_acme-challenge.${zone}.`, value };
    expect(await stack.request('POST', '/v1/acme/present?wait=2s', { body })).toMatchObject({
      status: 409,
      body: { code: 'not_propagated', detail: expect.stringContaining(`${name}-slow`) },
    });
    expect(await scene.challenges()).toEqual([[value]]);
    expect(pebble.countOf(VALIDATION)).toBe(validations);

    scene.release();
    expect((await client.finished).code, client.output()).toBe(0);
    const issued = new X509Certificate(readFileSync(join(folder, CERTIFICATE_FILES[name](zone))));
    expect(issued.subjectAltName.split(', ').sort()).toEqual([`DNS:*.${zone}`, `DNS:${zone}`]);
    expect(pebble.countOf(VALIDATION)).toBe(validations + 2);
    await eventually(async () => expect(await scene.challenges()).toEqual([]));
  },
);

test("lego fails with the name of an edge that stays behind, and the CA isn't asked", async () => {
  const scene = await startScene('stuck');
  const validations = pebble.countOf(VALIDATION);
  scene.hold();
  const lego = await scene.startDocumented('lego');
  expect((await lego.finished).code).toBe(1);
  expect(lego.output()).toContain('Behind: stuck-slow');
  expect(pebble.countOf(VALIDATION)).toBe(validations);
  scene.release();
});

test('certbot shows the name of an edge that stays behind, but asks the CA anyway', async () => {
  const scene = await startScene('ignored');
  const validations = pebble.countOf(VALIDATION);
  scene.hold();
  const withShortWait = (example: string) => example.replace("/token'", "/token' wait=1s");
  const certbot = await scene.startDocumented('certbot', withShortWait);
  await certbot.finished;
  expect(certbot.output()).toContain('Behind: ignored-slow');
  expect(pebble.countOf(VALIDATION)).toBeGreaterThan(validations);
  scene.release();
});

test('certbot renews with the hooks that it stored, and no settings in its environment', async () => {
  const scene = await startScene('renewed');
  const first = await scene.startDocumented('certbot');
  expect((await first.finished).code, first.output()).toBe(0);
  const renewal = scene.start('certbot renew --force-renewal --no-random-sleep-on-renew');
  expect((await renewal.finished).code, renewal.output()).toBe(0);
  expect(renewal.output()).toContain('all renewals succeeded');
});

test('the hook fails with the reason', async () => {
  const scene = await startScene('hook');
  const env = { CERTBOT_DOMAIN: scene.zone, CERTBOT_VALIDATION: 'value' };
  async function failureOf(args: string) {
    const { code, stderr } = await scene.start(`./certbot-hook.sh ${args}`, env).finished;
    expect(code).toBe(1);
    return stderr;
  }

  scene.hold();
  expect(await failureOf(`present ${stack.url} token wait=1s`)).toMatch(
    /^Cannot present _acme-challenge.hook.example. \(HTTP 409\): The challenge is not served everywhere.*Behind: hook-slow .*\n$/,
  );
  scene.release();
  writeFileSync(join(scene.folder, 'wrong'), 'wrong');
  expect(await failureOf(`cleanup ${stack.url} wrong`)).toContain('The token is unknown');
  expect(await failureOf(`present http://127.0.0.1:${await freePort()} token`)).toContain(
    'no answer',
  );
  expect(await failureOf('present')).toContain('Usage');
});

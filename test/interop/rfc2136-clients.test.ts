import { X509Certificate } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeValue, typeOfCode } from '@tidemark/dns';
import { transferZone } from '@tidemark/dns-transport';
import { findPrograms, freePort } from '@tidemark/embedded';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { sceneOn } from '../certificates/scene.ts';
import { dnsClient, keyOfToken, updateOf } from '../dns-updates/client.ts';
import { docsExample } from '../interfaces/docs.ts';
import { createSigner, SETTINGS } from '../route53/scene.ts';
import { CONDA_PREFIX } from '../support/conda.ts';
import { eventually, startProgram } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { startPebble } from './pebble.ts';

const programs = await findPrograms(['nsupdate', 'lego', 'certbot', 'certbot-rfc2136']);

let stack: Stack;
let port: number;
let heldInVain: Promise<unknown>;
beforeAll(async () => {
  port = await freePort();
  stack = await startStack({ env: { ...SETTINGS, TIDEMARK_DNS_LISTEN: `127.0.0.1:${port}` } });
  // It takes 40 s, so it runs beside the other tests.
  await stack.operator.call('createNode', { body: { name: 'silent', pool: 'nowhere' } });
  const body = { name: 'nowhere.example', pools: ['nowhere'] };
  await stack.client.call('createZone', { params: { org: stack.org }, body });
  const { token } = await createSigner(stack, { hold_updates: true });
  const update = updateOf('nowhere.example', '+api A 192.0.2.1');
  heldInVain = dnsClient(port, keyOfToken(token))
    .send(update)
    .catch((error) => error);
});
afterAll(() => stack?.stop());

const { startNode, createSite } = sceneOn(() => stack);

/** A zone on an NSD edge that takes half a second over each change, so that a client which does not wait is seen. */
async function startScene(pool: string, hold_updates = true) {
  const zone = `${pool}.example`;
  const edge = await startNode(pool, pool, ({ nsd, root }) => ({
    nsd,
    dir: join(root, 'zones'),
    dns_only: true,
    check: 'sleep 0.5',
  }));
  await createSite(zone, pool, null);
  const { token } = await createSigner(stack, { hold_updates });
  const folder = temporaryFolder('tidemark-rfc2136-');
  const keys = {
    AWS_ACCESS_KEY_ID: token.key_id,
    AWS_SECRET_ACCESS_KEY: token.secret,
    HOME: folder,
    no_proxy: '*',
  };
  function start(script: string, env = {}) {
    const started = startProgram('sh', ['-ec', script], { ...keys, ...env }, folder);
    onTestFinished(async () => void (await started.stop()));
    return started.finished;
  }
  return {
    zone,
    edge,
    token,
    folder,
    start,
    async run(script: string, env = {}) {
      const { code, stdout, stderr } = await start(script, env);
      expect(code, stdout + stderr).toBe(0);
    },
    example: async (heading: string) =>
      (await docsExample('zones/dns-updates.md', heading))
        .replaceAll('example.com', zone)
        .replaceAll('192.0.2.53', '127.0.0.1')
        .replaceAll('5353', `${port}`),
  };
}

test('nsupdate finds the zone, and ends when the edge serves the change', async () => {
  const { zone, edge, ...scene } = await startScene('nsupdate');
  const script = `nsupdate() { '${programs.nsupdate.path}' "$@"; }\n${await scene.example('nsupdate')}`;
  await scene.run(script, programs.nsupdate.env);
  expect(await edge.lookUp(`api.${zone}`)).toBe('192.0.2.7');
  expect((await scene.start(script, programs.nsupdate.env)).stderr).toContain('YXDOMAIN');
  const forged = { ...programs.nsupdate.env, AWS_SECRET_ACCESS_KEY: 'A'.repeat(44) };
  expect((await scene.start(script, forged)).stderr).toMatch(/BADSIG|tsig indicates error/);
});

test.each([
  ['lego', (zone: string) => `.lego/certificates/${zone}.crt`],
  ['certbot', (zone: string) => `certbot/live/${zone}/cert.pem`],
])('%s gets a wildcard certificate with no sleep', async (name, fileOf) => {
  const { zone, edge, folder, ...scene } = await startScene(name);
  const pebble = await startPebble(edge.dnsPort);
  onTestFinished(pebble.stop);
  const { lego, certbot, 'certbot-rfc2136': plugin } = programs;
  const onLoopback = `
    lego() { '${lego.path}' --server ${pebble.directory} --dns.resolvers 127.0.0.1:${edge.dnsPort} "$@"; }
    certbot() {
      '${certbot.path}' --server ${pebble.directory} --config-dir certbot --work-dir certbot --logs-dir certbot \
        --non-interactive --agree-tos --email you@example.com "$@"
    }`;
  const PYTHONPATH = [certbot, plugin]
    .map(({ root }) => `${root}/usr/lib/python3/dist-packages`)
    .join(':');
  const trust = { LEGO_CA_CERTIFICATES: pebble.caFile, REQUESTS_CA_BUNDLE: pebble.caFile };
  await scene.run(`${onLoopback}\n${await scene.example(name)}`, {
    ...certbot.env,
    ...trust,
    PYTHONPATH,
  });
  const issued = new X509Certificate(readFileSync(join(folder, fileOf(zone))));
  expect(issued.subjectAltName.split(', ').sort()).toEqual([`DNS:*.${zone}`, `DNS:${zone}`]);
  await expect(edge.resolver().resolveTxt(`_acme-challenge.${zone}`)).rejects.toThrow('ENOTFOUND');
});

test("OpenTofu's DNS provider creates, plans no change, updates and destroys", async () => {
  const { zone, edge, folder, token, ...scene } = await startScene('tofu');
  const others = `
    resource "dns_txt_record_set" "spf" {\n zone = "${zone}."\n txt = ["v=spf1 -all"]\n}
    resource "dns_cname_record" "status" {\n zone = "${zone}."\n name = "status"\n cname = "pages.example.net."\n}
    resource "dns_mx_record_set" "mail" {\n zone = "${zone}."\n mx {\n preference = 10\n exchange = "mx.example.net."\n}\n}\n`;
  const documented = await scene.example('Terraform and OpenTofu');
  writeFileSync(join(folder, 'main.tf'), documented + others);
  const provider = (
    await scene.start(`echo ${CONDA_PREFIX}/plugins/*/hashicorp/dns/*/*`)
  ).stdout.trim();
  const TF_CLI_CONFIG_FILE = join(folder, '.tofurc');
  writeFileSync(
    TF_CLI_CONFIG_FILE,
    `provider_installation {\n dev_overrides { "hashicorp/dns" = "${provider}" }\n}`,
  );
  const env = {
    TF_CLI_CONFIG_FILE,
    DNS_UPDATE_KEYNAME: `${token.key_id.toLowerCase()}.`,
    DNS_UPDATE_KEYSECRET: token.secret,
    DNS_UPDATE_KEYALGORITHM: 'hmac-sha256',
  };
  const tofu = (words: string) =>
    scene.run(`exec ${CONDA_PREFIX}/bin/tofu ${words} -no-color`, env);

  await tofu('apply -auto-approve');
  expect(await edge.lookUp(`api.${zone}`)).toBe('192.0.2.7');
  await tofu('plan -detailed-exitcode');
  writeFileSync(join(folder, 'main.tf'), documented.replace('192.0.2.7', '192.0.2.8') + others);
  await tofu('apply -auto-approve');
  expect(await edge.lookUp(`api.${zone}`)).toBe('192.0.2.8');
  await tofu('destroy -auto-approve');
  expect(await edge.lookUp(`api.${zone}`)).toBe('ENOTFOUND');
});

// It has no package to install. It reads the zone by AXFR, and sends removals and additions of single values in one update.
test("external-dns's sequence", async () => {
  const { zone, edge, token } = await startScene('external-dns', false);
  const key = keyOfToken(token);
  async function listed() {
    const lines = [];
    for await (const record of transferZone({ host: '127.0.0.1', port }, zone, key)) {
      if (record.name.includes('web'))
        lines.push(`${record.name}. ${typeOfCode(record.type)} ${decodeValue(record)}`);
    }
    return lines;
  }
  const { update } = dnsClient(port, key);
  const owner = 'heritage=external-dns,external-dns/owner=one';
  expect(await update(zone, '+web CNAME lb.example.net.', `+cname-web TXT ${owner}`)).toBe(
    'NOERROR',
  );
  const removals = (await listed()).map((line) => `-${line}`);
  expect(await update(zone, '+web A 192.0.2.3', `+a-web TXT ${owner}`, ...removals)).toBe(
    'NOERROR',
  );
  expect(await listed()).toEqual([`a-web.${zone}. TXT ${owner}`, `web.${zone}. A 192.0.2.3`]);
  await eventually(async () => expect(await edge.lookUp(`web.${zone}`)).toBe('192.0.2.3'));
});

test('an update that no node confirms is held only so long', { timeout: 60_000 }, async () => {
  expect(await heldInVain).toMatchObject({
    code: 'SERVFAIL',
    edns: { errorText: expect.stringContaining('It is saved.') },
  });
});

import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { chmod, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DEFAULT_SETTINGS, type SettingsChange } from '@tidemark/contracts';
import { findPrograms, freePort } from '@tidemark/embedded';
import { issueCertificate } from '../../../packages/cli/src/demo/certificates.ts';
import { eventually } from '../../support/processes.ts';
import { zoneName } from '../seed.ts';
import {
  changeSettings,
  grantKeys,
  ownOrigin,
  requireSynced,
  startEdge,
  visit,
} from '../systems/edge.ts';
import { startTidemark } from '../systems/tidemark.ts';
import { type Finding, formatCount, formatRatio, inBatches, Scope, spreadOf } from '../tools.ts';

const HOST = zoneName(0);
const WORKERS = 2;
const ROUNDS = 5;
const REQUESTS = { http: 50_000, https: 500 };
const INSPECTED_REQUESTS = 2000;
const NEIGHBOURS = 2000;
const TARGET = 0.8;

interface Ports {
  http: number;
  https: number;
}

/** The origin, and a proxy in front of it as an operator would write one by hand. */
async function startPlainNginx(scope: Scope, pem: string) {
  const [origin, http, https] = [await freePort(), await freePort(), await freePort()];
  const { nginx } = await findPrograms(['nginx']);
  const servers = [
    `server { listen 127.0.0.1:${origin}; return 200 "${'x'.repeat(1000)}"; }`,
    `upstream origin { server 127.0.0.1:${origin}; keepalive 32; }
     server {
       listen 127.0.0.1:${http}; listen 127.0.0.1:${https} ssl http2;
       ssl_protocols TLSv1.2 TLSv1.3; ssl_certificate site.pem; ssl_certificate_key site.pem;
       location / {
         proxy_pass http://origin; proxy_http_version 1.1; proxy_set_header Connection "";
         proxy_set_header Host $host; proxy_set_header X-Forwarded-For $remote_addr;
       }
     }`,
  ];
  for (const server of servers) {
    const folder = await scope.tempDir();
    await chmod(folder, 0o755);
    const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
      (kind) => `${kind}_temp_path ${kind};`,
    );
    const config = `daemon off; pid nginx.pid; worker_processes ${WORKERS}; events { worker_connections 4096; }
      http { access_log off; ${paths.join(' ')} ${server} }`;
    await writeFile(join(folder, 'nginx.conf'), config);
    await writeFile(join(folder, 'site.pem'), pem);
    const args = ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
    const child = scope.spawn(nginx.path, args, nginx.env);
    // Killing the master alone would leave its workers.
    scope.defer(() => child.kill() && once(child, 'exit'));
  }
  await eventually(() => visit(http, HOST, '/'));
  return { origin: `http://127.0.0.1:${origin}`, ports: { http, https } };
}

/** Requests a second. Over TLS each has a connection of its own, with a full handshake. */
async function load(scheme: keyof Ports, ports: Ports, count = REQUESTS[scheme]): Promise<number> {
  const { h2load } = await findPrograms(['h2load']);
  const amount = ['-c', `${scheme === 'http' ? 16 : count}`, '-n', `${count}`];
  const target = ['--connect-to', `127.0.0.1:${ports[scheme]}`, `${scheme}://${HOST}/page?id=2`];
  const args = ['--h1', ...amount, '-H', 'user-agent: Mozilla/5.0', '-H', 'accept: */*', ...target];
  const { stdout } = await promisify(execFile)(h2load.path, args, {
    env: h2load.env,
    timeout: 20_000,
  });
  if (!/ 0 failed, 0 errored.* 0 3xx, 0 4xx, 0 5xx/s.test(stdout)) throw new Error(stdout);
  return Number(/([\d.]+) req\/s/.exec(stdout)?.[1]);
}

async function compare(measure: string, scheme: keyof Ports, sides: Ports[]) {
  const rates: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [side, ports] of sides.entries()) rates[side].push(await load(scheme, ports));
  }
  const [ours, plain] = rates.map((each) => spreadOf(each).median);
  const result = `${formatRatio(ours / plain)}: ${formatCount(ours)} against ${formatCount(plain)}`;
  return { measure, result, target: `≥ ${TARGET}×`, met: ours / plain >= TARGET };
}

export function measureTraffic(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: 1, zones: 1 + NEIGHBOURS });
    const { client, org, url } = tidemark.stack;
    await grantKeys(tidemark);

    const issuer = await issueCertificate('Benchmark CA');
    const { certificatePem, keyPem } = await issueCertificate(HOST, { names: [HOST], issuer });
    const plain = await startPlainNginx(scope, certificatePem + keyPem);
    await changeSettings(tidemark, HOST, { origin: plain.origin });
    const body = { certificate: certificatePem, key: keyPem };
    await client.call('uploadCertificate', { params: { org, zone: HOST }, body });
    const https = await freePort();
    const nginx = { listen_tls: `127.0.0.1:${https}`, workers: WORKERS };
    const { httpPort } = await startEdge(scope, url, tidemark.tokens[0], nginx);
    const sides = [{ http: httpPort, https }, plain.ports];
    const set = async (settings: SettingsChange) =>
      tidemark.waitFor(HOST, await changeSettings(tidemark, HOST, settings));

    await set({ waf_level: 'off' });
    const findings = [
      await compare('Requests a second with the WAF off, against plain nginx', 'http', sides),
      await compare('… new TLS connections a second', 'https', sides),
    ];
    await set({ max_body_mb: 5 });
    findings.push(await compare('… requests, with a max_body_mb of its own', 'http', sides));
    await set({ max_body_mb: DEFAULT_SETTINGS.max_body_mb });
    for (const waf_level of ['low', 'medium', 'high'] as const) {
      await set({ waf_level });
      const rates: number[] = [];
      while (rates.length < ROUNDS) rates.push(await load('http', sides[0], INSPECTED_REQUESTS));
      findings.push({
        measure: `… requests, with the WAF at ${waf_level}`,
        result: formatCount(spreadOf(rates).median),
      });
    }

    const places = Array.from({ length: NEIGHBOURS }, (_each, place) => place + 1);
    await inBatches(places, 10, (place) =>
      changeSettings(tidemark, zoneName(place), { origin: ownOrigin(place) }),
    );
    await set({ waf_level: 'off' });
    await requireSynced(tidemark);
    const beside = `… requests with the WAF off, beside ${formatCount(NEIGHBOURS)} other origins`;
    return [...findings, await compare(beside, 'http', sides)];
  });
}

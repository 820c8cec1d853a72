import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { type Agent, get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { SettingsChange } from '@tidemark/contracts';
import { freePort } from '@tidemark/embedded';
import pg from 'pg';
import { issueCertificate } from '../../../packages/cli/src/demo/certificates.ts';
import { eventually, startCommand } from '../../support/processes.ts';
import { zoneName } from '../seed.ts';
import { inBatches, type Scope } from '../tools.ts';
import type { Tidemark } from './tidemark.ts';

/** Fetching them the first time is no part of a start. */
export const EDGE_PROGRAMS = [
  'nsd',
  'nsd-checkzone',
  'nginx',
  'modsecurity-module',
  'modsecurity-crs',
] as const;

/** A real agent with NSD and nginx, as one of the seeded nodes. */
export async function startEdge(
  scope: Scope,
  url: string,
  token: string,
  nginx = {},
  launch = startCommand,
) {
  const [dir, httpPort] = [await scope.tempDir(), await freePort()];
  const config = {
    state: join(dir, 'state'),
    nsd: { listen: `127.0.0.1:${await freePort()}` },
    nginx: { listen: `127.0.0.1:${httpPort}`, allow_origins: '127.0.0.1/32', ...nginx },
  };
  await writeFile(join(dir, 'agent.json'), JSON.stringify(config));
  const agent = launch(['agent', '--config', join(dir, 'agent.json')], {
    TIDEMARK_URL: url,
    TIDEMARK_TOKEN: token,
  });
  scope.defer(() => agent.stop());
  scope.watch(agent.finished.then(() => Promise.reject(new Error(agent.output()))));
  const nginxPid = async () =>
    Number(await readFile(join(config.state, 'nginx/nginx.pid'), 'utf8'));
  return { httpPort, nginxPid };
}

/** Returns the new version. */
export async function changeSettings({ stack }: Tidemark, zone: string, settings: SettingsChange) {
  const params = { org: stack.org, zone };
  return (await stack.client.call('updateZone', { params, body: { settings } })).version;
}

/** No request is made, so nothing needs to listen there. */
export function ownOrigin(place: number, scheme = 'http'): string {
  return `${scheme}://127.0.0.1:${10_000 + place}`;
}

function seededZones(count: number): string[] {
  return Array.from({ length: count }, (_zone, place) => zoneName(place));
}

/** Makes version 2 of each seeded zone. */
export function proxyZones(tidemark: Tidemark, count: number, origin: string): Promise<void> {
  const settings = { waf_level: 'medium', origin } as const;
  return inBatches(seededZones(count), 10, (zone) => changeSettings(tidemark, zone, settings));
}

/** The same, with a certificate for each. `upload` gives a zone a new one, and returns the version. */
export async function addCertificates({ stack }: Tidemark, count: number, origin: string) {
  const { client, org, databaseUrl } = stack;
  const database = new pg.Client(databaseUrl);
  await database.connect();
  // The uploads make the versions that carry it.
  await database.query('UPDATE zones SET settings = $1', [{ waf_level: 'medium', origin }]);
  await database.end();

  const issuer = await issueCertificate('Benchmark CA');
  async function upload(zone: string): Promise<number> {
    const { certificatePem, keyPem } = await issueCertificate(zone, { names: [zone], issuer });
    const body = { certificate: certificatePem, key: keyPem };
    return (await client.call('uploadCertificate', { params: { org, zone }, body })).version;
  }
  await inBatches(seededZones(count), 10, upload);
  return { issuer, upload };
}

/** A process of its own, so that its connections do not count against the load generator's. */
export async function startOrigin(scope: Scope): Promise<string> {
  const port = await freePort();
  scope.spawn(process.execPath, [fileURLToPath(new URL('origin.mjs', import.meta.url)), `${port}`]);
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(url));
  return url;
}

/** Resolves with the head of the answer. */
export async function visit(
  port: number,
  host: string,
  path: string,
  agent: Agent | false = false,
) {
  const headers = { host, accept: '*/*', 'user-agent': 'benchmark' };
  const [response] = await once(get({ host: '127.0.0.1', port, path, headers, agent }), 'response');
  if (response.statusCode !== 200) throw new Error(`${host}${path} gave ${response.statusCode}`);
  return response as IncomingMessage;
}

/** The seeded node's first poll showed no web server, so it would get no private keys. */
export async function grantKeys({ stack }: Tidemark): Promise<void> {
  await stack.operator.call('moveNode', { params: { node: 'node-0' }, body: { tls_keys: true } });
}

/** An edge that refused or put off the other zones would look quick. */
export async function requireSynced({ stack }: Tidemark, node = 'node-0'): Promise<void> {
  const { nodes } = await stack.operator.call('getFleet', { query: { node } });
  if (nodes[0].status !== 'synced') throw new Error(`${node} is ${nodes[0].status}`);
}

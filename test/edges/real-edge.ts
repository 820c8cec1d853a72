import { Resolver } from 'node:dns/promises';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { SettingsInput } from '@tidemark/agent';
import type { WafLevel, ZoneBody } from '@tidemark/contracts';
import { freePort } from '@tidemark/embedded';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { zone } from '../agent/scripted-gateway.ts';

export const INJECTION = `/?id=${encodeURIComponent("1' OR '1'='1' -- ")}`;

/** Answers with the host and the path that it was asked for, and the size of any body. */
export async function startOrigin(statusOf = (_path: string) => 200): Promise<string> {
  const server = createServer({ maxHeaderSize: 65_536 }, async (incoming, response) => {
    const { length } = await text(incoming);
    response.statusCode = statusOf(incoming.url);
    response.end(`${incoming.headers.host} ${incoming.url}${length ? ` ${length}` : ''}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function site(name: string, origin: string | null, waf_level: WafLevel = 'off'): ZoneBody {
  return zone(name, { settings: { origin, waf_level } });
}

export function withSettings(previous: ZoneBody, changes: Partial<ZoneBody['settings']>): ZoneBody {
  return {
    ...previous,
    version: previous.version + 1,
    settings: { ...previous.settings, ...changes },
  };
}

export function withAddress(previous: ZoneBody, address: string, name = 'www'): ZoneBody {
  const others = previous.records.filter((set) => set.name !== name);
  const records = [...others, { name, type: 'A', ttl: 300, content: [address] }];
  return { ...previous, version: previous.version + 1, records };
}

/** Clients for an edge on loopback that never retry, cache or reuse a connection. */
export function edgeClients(dnsPort: number, httpPort: number) {
  const resolver = (): Resolver => {
    const fresh = new Resolver({ tries: 1, timeout: 30_000 });
    fresh.setServers([`127.0.0.1:${dnsPort}`]);
    return fresh;
  };
  return {
    resolver,
    /** The address, or the error's code. */
    lookUp: (name: string): Promise<string> =>
      resolver()
        .resolve4(name)
        .then(String, (error) => error.code),
    serial: async (name: string) => (await resolver().resolveSoa(name)).serial,
    async fetch(host: string, path = '/', body?: string, extraHeaders = {}) {
      const headers = { host, accept: '*/*', 'user-agent': 'edge test', ...extraHeaders };
      const method = body === undefined ? 'GET' : 'POST';
      const sent = request({
        host: '127.0.0.1',
        port: httpPort,
        path,
        method,
        headers,
        agent: false,
      });
      // An edge that refuses a large body may close before all of it is sent.
      const [response] = await once(sent.on('error', () => {}).end(body), 'response');
      const { statusCode: status, headers: answered } = response;
      return {
        status,
        requestId: answered['x-request-id'],
        location: answered.location,
        body: await text(response),
      };
    },
  };
}

/** Ports, folders and settings for one machine's NSD and nginx. */
export async function realEdge(givenDnsPort?: number) {
  const root = temporaryFolder();
  const state = join(root, 'the "state" folder');
  const [dnsPort, httpPort] = [givenDnsPort ?? (await freePort()), await freePort()];
  const httpsPort = await freePort();
  const nsd = { listen: `127.0.0.1:${dnsPort}`, workers: 2 };
  const nginx = {
    listen: `127.0.0.1:${httpPort}`,
    workers: 2,
    allow_origins: '127.0.0.1/32',
    resolvers: nsd.listen,
  };
  return {
    ...edgeClients(dnsPort, httpPort),
    root,
    state,
    dnsPort,
    httpPort,
    httpsPort,
    nsd,
    nginx,
    settings: { state, nsd, nginx } satisfies SettingsInput,
    tlsNginx: { ...nginx, listen_tls: `127.0.0.1:${httpsPort}` },
    nginxConfig: () => readFileSync(join(state, 'nginx', 'tidemark.conf'), 'utf8'),
  };
}

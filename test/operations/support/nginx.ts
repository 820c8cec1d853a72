import { once } from 'node:events';
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { ServiceName } from '@tidemark/contracts';
import { findPrograms, freePort } from '@tidemark/embedded';
import { expect } from 'vitest';
import { whileRunning } from '../../support/processes.ts';
import { makeCertificates } from './certificates.ts';
import type { Daemons } from './daemons.ts';

const SHIPPED = new URL('../../../infra/ingress/nginx.conf', import.meta.url);

export interface Sending {
  token?: string;
  body?: unknown;
  headers?: Record<string, string>;
}

/** The shipped ingress file, unchanged, with a site/ folder that names these replicas. */
export async function startNginx(
  daemons: Daemons,
  replicas: Record<ServiceName, { url: string }[]>,
) {
  const folder = await daemons.folder();
  const { ca, cert, key } = makeCertificates(folder);
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const writeSite = (name: string, lines: string[]) =>
    writeFile(join(folder, 'site', `${name}.conf`), lines.map((line) => `${line};\n`).join(''));

  await copyFile(SHIPPED, join(folder, 'nginx.conf'));
  await mkdir(join(folder, 'site'));
  await writeSite('server', [
    `listen 127.0.0.1:${port} ssl`,
    `ssl_certificate "${cert}"`,
    `ssl_certificate_key "${key}"`,
    'access_log access.log tidemark if=$is_worth_logging',
  ]);
  for (const [name, list] of Object.entries(replicas)) {
    const servers = list.map((replica) => `server ${new URL(replica.url).host} max_fails=0`);
    // Shared state makes all workers take the replicas in one rotation.
    await writeSite(name, [`zone ${name} 256k`, ...servers]);
  }
  const authority = await readFile(ca);

  /** Resolves at the headers. */
  async function open(method: string, path: string, { token, body, headers }: Sending = {}) {
    const payload = typeof body === 'string' ? body : (JSON.stringify(body) ?? '');
    const outgoing = request(url, {
      method,
      path,
      ca: authority,
      agent: false,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        'content-type': 'application/json',
        'content-length': Buffer.byteLength(payload),
        connection: 'keep-alive',
        ...headers,
      },
    });
    const [response] = await once(outgoing.end(payload), 'response');
    // nginx may refuse a body while it is still being sent.
    outgoing.on('error', () => {});
    return response as IncomingMessage;
  }

  async function send(...args: Parameters<typeof open>) {
    const response = await open(...args);
    const { statusCode: status, headers } = response;
    const body = await text(response);
    return {
      status,
      headers,
      body: headers['content-type']?.includes('json') ? JSON.parse(body) : body,
    };
  }

  const { nginx } = await findPrograms(['nginx']);
  const args = ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr', '-g', 'daemon off;'];
  const server = await daemons.start(nginx, args, folder, /^/);
  await whileRunning(server, async () => expect((await send('GET', '/healthz')).status).toBe(200));
  return { url, ca, open, send, readLog: () => readFile(join(folder, 'access.log'), 'utf8') };
}

import { once } from 'node:events';
import { Agent, createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';
import { serviceForPath } from '@tidemark/contracts';
import type { Random } from '../random.ts';
import { pause } from '../timing.ts';
import { probe, type Replica } from './replica.ts';

const CHECK_EVERY_MS = 400;

export interface Ingress {
  url: string;
  isEveryReplicaReady(): boolean;
  close(): void;
}

/** Sends each request to any replica that passes `/readyz`; with none, it answers 503 itself. */
export async function startIngress(
  replicas: Replica[],
  random: Random,
  signal: AbortSignal,
): Promise<Ingress> {
  const ready = new Set<Replica>();
  const agent = new Agent({ keepAlive: true });

  async function watch(replica: Replica): Promise<void> {
    while (!signal.aborted) {
      if (await probe(`${replica.links.ingress.url}/readyz`, signal)) ready.add(replica);
      else ready.delete(replica);
      await pause(CHECK_EVERY_MS, signal);
    }
  }

  const server = createServer({ keepAliveTimeout: 120_000 }, (incoming, response) => {
    const { method, headers, url = '' } = incoming;
    const service = serviceForPath(url.split('?')[0] ?? '');
    const candidates = [...ready].filter((replica) => replica.service === service);
    if (candidates.length === 0) return void response.writeHead(503).end();

    const target = random.pick(candidates).links.ingress.url + url;
    const outgoing = request(target, { method, headers, agent }, (answer) => {
      response.writeHead(answer.statusCode ?? 502, answer.headers);
      pipeline(answer, response, () => {});
    });
    outgoing.on('error', () =>
      response.headersSent ? response.destroy() : response.writeHead(502).end(),
    );
    response.on('close', () => response.writableFinished || outgoing.destroy());
    incoming.pipe(outgoing);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  for (const replica of replicas) void watch(replica);

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    isEveryReplicaReady: () => ready.size === replicas.length,
    close() {
      server.close().closeAllConnections();
      agent.destroy();
    },
  };
}

import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serviceForPath } from '@tidemark/contracts';
import type { Service } from '@tidemark/runtime';
import type { Registry } from 'prom-client';

// Longer than a poll interval and than a proxy's idle time, so that we are not the side that closes.
const KEEP_ALIVE_MS = 75_000;
// A whole fleet reconnects at once after a restart. The kernel may cap this.
const BACKLOG = 65_535;
const DRAIN_LIMIT_MS = 3000;
const IDLE_SWEEP_MS = 25;

export interface Listener {
  url: string;
  /** Answers what is in flight, held requests included, and closes every connection. */
  close(): Promise<void>;
}

export interface ListenOptions {
  host: string;
  port: number;
  metrics: Registry;
}

function sendText(response: ServerResponse, status: number, text: string, type?: string): void {
  response.writeHead(status, { 'content-type': type ?? 'text/plain', 'cache-control': 'no-store' });
  response.end(text);
}

/** Serves one or more services on a port, with the health and metrics endpoints of the process. */
export async function listen(services: Service[], options: ListenOptions): Promise<Listener> {
  const { host, port, metrics } = options;
  let isDraining = false;

  function dispatch(request: IncomingMessage, response: ServerResponse): void {
    if (isDraining) response.setHeader('connection', 'close');
    const [path = ''] = (request.url ?? '').split('?', 1);
    if (path === '/healthz') {
      sendText(response, 200, 'ok\n');
    } else if (path === '/readyz') {
      const isReady = !isDraining && services.every((service) => service.isReady());
      sendText(response, isReady ? 200 : 503, isReady ? 'ready\n' : 'not ready\n');
    } else if (path === '/metrics') {
      metrics.metrics().then(
        (text) => sendText(response, 200, text, metrics.contentType),
        () => sendText(response, 500, 'cannot collect metrics\n'),
      );
    } else {
      const name = serviceForPath(path);
      const service = services.find((candidate) => candidate.name === name) ?? services[0];
      service?.handle(request, response);
    }
  }

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, dispatch);
  server.listen({ host, port, backlog: BACKLOG });
  await once(server, 'listening');

  const address = server.address() as AddressInfo;
  const urlHost = address.family === 'IPv6' ? `[${address.address}]` : address.address;
  return {
    url: `http://${urlHost}:${address.port}`,
    close: () => {
      isDraining = true;
      for (const service of services) service.drain();
      return closeConnections(server);
    },
  };
}

async function closeConnections(server: Server): Promise<void> {
  // A connection that was busy when we closed would otherwise idle out its keep-alive.
  const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
  const limit = setTimeout(() => server.closeAllConnections(), DRAIN_LIMIT_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
  clearTimeout(limit);
}

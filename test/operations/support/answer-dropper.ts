import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Daemons } from './daemons.ts';

/** Passes each request on to a service, and hangs up once the service has answered. */
export async function startAnswerDropper(daemons: Daemons, serviceUrl: string) {
  const dropped: string[] = [];
  const server = createServer((incoming) => {
    const { method, url, headers, socket } = incoming;
    const outgoing = request(serviceUrl + url, { method, headers, agent: false }, (answer) => {
      answer.resume();
      dropped.push(`${method} ${url}`);
      socket.destroy();
    });
    incoming.pipe(outgoing);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  daemons.onStop(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, dropped };
}

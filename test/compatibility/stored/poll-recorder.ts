import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { PollAnswer, PollRequest } from '@tidemark/contracts';
import { ask } from './control-plane.ts';

/** Stands between one agent and the gateway, and keeps what they say. */
export async function startPollRecorder(gatewayUrl: string, token: string) {
  const polls: { request: PollRequest; answer: PollAnswer }[] = [];
  const server = createServer(async (incoming, outgoing) => {
    try {
      const request = (await json(incoming)) as PollRequest;
      const { status, body } = await ask(gatewayUrl, token, '/v1/edge/poll', request);
      polls.push({ request, answer: body });
      outgoing.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    } catch {
      // One side has been stopped.
      outgoing.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    polls,
    close() {
      server.close().closeAllConnections();
    },
  };
}

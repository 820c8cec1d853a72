import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type PollAnswer, type PollRequest, routes } from '@tidemark/contracts';
import type { RunContext } from '../cluster/cluster.ts';
import { exchange } from '../http.ts';
import { GIVE_UP_MS } from '../timing.ts';

type PollListener = (request: PollRequest) => (answer: PollAnswer | null) => void;

/** Passes an agent's requests on to the ingress, and tells the listener of each poll and of how it ended. */
export async function startPollRelay(
  { history }: RunContext,
  ingressUrl: string,
  onPoll: PollListener,
): Promise<{ url: string; close(): void }> {
  async function relay(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const givenUp = new AbortController();
    response.on('close', () => givenUp.abort());
    const body = await text(incoming).catch(() => null);
    if (body === null) return;

    const onEnd = incoming.url === routes.poll.path ? onPoll(JSON.parse(body)) : null;
    const type = { 'content-type': 'application/json' };
    const headers = { ...type, authorization: incoming.headers.authorization ?? '' };
    const sending = { method: 'POST', headers, body };
    const reply = await exchange(ingressUrl + incoming.url, sending, GIVE_UP_MS, givenUp.signal);
    onEnd?.(reply?.status === 200 ? JSON.parse(reply.text) : null);
    if (!reply) return void response.destroy();

    const { status } = reply;
    if (status !== 200) history.failures.push({ atMs: Date.now(), request: 'poll', status });
    response.writeHead(status, type).end(reply.text);
  }

  const server = createServer({ keepAliveTimeout: 120_000 }, relay);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

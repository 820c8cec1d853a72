import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { eventually } from '../support/processes.ts';

/** A webhook's other end. With `status` null it never answers. */
export async function startReceiver(status: number | null = 204, headers = {}) {
  const requests: { headers: IncomingHttpHeaders; body: string; status: number | null }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ headers: request.headers, body: await text(request), status: receiver.status });
    if (receiver.status !== null) response.writeHead(receiver.status, headers).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const receiver = {
    status,
    requests,
    url: `http://127.0.0.1:${server.address().port}/secret-path`,
    accepted: () =>
      requests.filter((each) => each.status === 204).map(({ body }) => JSON.parse(body)),
    /** The types of the messages whose text has this in it. */
    typesAbout: (name: string): string[] =>
      receiver.accepted().flatMap(({ type, data }) => (data.text.includes(name) ? type : [])),
    hears: (type: string, name: string) =>
      eventually(() => {
        const message = receiver
          .accepted()
          .findLast((each) => each.type === type && each.data.text.includes(name));
        expect(message, `${type} of ${name}`).toBeDefined();
        return message.data;
      }),
  };
  return receiver;
}

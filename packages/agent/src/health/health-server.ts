import { once } from 'node:events';
import { createServer } from 'node:http';
import { type Endpoint, formatEndpoint } from '../settings/endpoint.ts';
import { messageOf } from '../system/errors.ts';

/** Answers any request with 200, or with 503 and the problem. Returns the function that stops it. */
export async function serveHealth(
  endpoint: Endpoint,
  problem: () => string | null,
): Promise<() => void> {
  const server = createServer((_request, response) => {
    const text = problem();
    response.writeHead(text === null ? 200 : 503, {
      'content-type': 'text/plain',
      'cache-control': 'no-store',
    });
    response.end(`${text ?? 'ok'}\n`);
  });
  try {
    await once(server.listen(endpoint), 'listening');
  } catch (error) {
    throw new Error(
      `health_listen: cannot listen on ${formatEndpoint(endpoint)}: ${messageOf(error)}`,
    );
  }
  return () => server.close().closeAllConnections();
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import { type Endpoint, formatEndpoint } from '../settings/endpoint.ts';
import type { AgentStatus } from '../state/status-socket.ts';
import { messageOf } from '../system/errors.ts';

/** Answers any request but for /metrics with 200, or with 503 and the problem. Returns the function that stops it. */
export async function serveHealth(
  endpoint: Endpoint,
  problem: () => string | null,
  status: () => AgentStatus,
): Promise<() => void> {
  const server = createServer(async ({ url = '' }, response) => {
    if (url.split('?')[0] === '/metrics') {
      // Loaded only where it is scraped.
      const { type, text } = await (await import('./metrics.ts')).renderMetrics(status());
      response.writeHead(200, { 'content-type': type }).end(text);
      return;
    }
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

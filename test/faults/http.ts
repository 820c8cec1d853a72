import { Agent, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { within } from './timing.ts';

const keptAlive = new Agent({ keepAlive: true });

export interface Sending {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
}

// Not `fetch`: it takes several times the processor time, which the services need.
export function send(
  url: string,
  { body, ...options }: Sending,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const headers = { ...options.headers, 'content-length': Buffer.byteLength(body ?? '') };
  return new Promise((resolve, reject) => {
    request(url, { ...options, headers, signal, agent: keptAlive }, resolve)
      .on('error', reject)
      .end(body);
  });
}

/** Null when no whole answer came in time. */
export function exchange(
  url: string,
  sending: Sending,
  limitMs: number,
  signal: AbortSignal,
): Promise<{ status: number; text: string } | null> {
  return within(limitMs, signal, async (limited) => {
    const response = await send(url, sending, limited);
    return { status: response.statusCode ?? 0, text: await text(response) };
  }).catch(() => null);
}

import { isIPv6 } from 'node:net';
import { type Endpoint as HostAndPort, parseEndpoint } from '@tidemark/contracts';
import * as z from 'zod';

const LOOPBACK_FOR_ANY: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

export type Endpoint = HostAndPort;

export const Endpoint = z.string().transform((text, context): Endpoint => {
  const endpoint = parseEndpoint(text);
  if (endpoint) return endpoint;
  const message = `${JSON.stringify(text)} is not an address and port, like 192.0.2.1:53 or [::]:53`;
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
});

export function formatEndpoint({ host, port }: Endpoint): string {
  return isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;
}

/** Where to reach a server that listens on these. */
export function probeEndpoint([first]: Endpoint[]): Endpoint {
  if (!first) throw new Error('a server must listen somewhere');
  return { host: LOOPBACK_FOR_ANY[first.host] ?? first.host, port: first.port };
}

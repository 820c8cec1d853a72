import { createSocket, type RemoteInfo } from 'node:dgram';
import { once } from 'node:events';
import { isIPv6 } from 'node:net';
import { encodeMessage } from '@tidemark/dns';
import { newMessageId, questionFor } from '@tidemark/dns-transport';
import ipaddr from 'ipaddr.js';
import { type Endpoint, formatEndpoint } from '../../settings/endpoint.ts';
import { forEachConcurrently } from '../../system/concurrency.ts';
import { UNUSED_NAME } from '../soa-probe.ts';
import { localAddresses, withoutWildcards } from './addresses.ts';

const ATTEMPTS = 10;
const ATTEMPT_MS = 500;

function isLoopback(host: string): boolean {
  return ipaddr.parse(host).range() === 'loopback';
}

function isSameAddress(a: string, b: string): boolean {
  return ipaddr.parse(a).toString() === ipaddr.parse(b).toString();
}

/** The address that the answer came from. Asked from loopback, a wildcard socket answers from there. */
async function askFromLoopback({ host, port }: Endpoint): Promise<string | null> {
  const socket = createSocket(isIPv6(host) ? 'udp6' : 'udp4').on('error', () => {});
  const questions = [questionFor(UNUSED_NAME, 'SOA')];
  try {
    await once(socket.bind(0, isIPv6(host) ? '::1' : '127.0.0.1'), 'listening');
    for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
      socket.send(encodeMessage({ id: newMessageId(), questions }), port, host);
      const signal = AbortSignal.timeout(ATTEMPT_MS);
      const [, sender] = await once(socket, 'message', { signal }).catch(() => []);
      if (sender) return (sender as RemoteInfo).address;
    }
    return null;
  } finally {
    socket.close();
  }
}

/** Throws unless NSD answers UDP at each address, and from that address: resolvers drop any other. */
export async function probeUdp(listen: Endpoint[]): Promise<void> {
  await forEachConcurrently(withoutWildcards(listen), async (endpoint) => {
    const { host } = endpoint;
    const outward = localAddresses(host).filter((address) => !isLoopback(address));
    // A floating address may be another machine's just now.
    if (!isLoopback(host) && !outward.some((address) => isSameAddress(address, host))) return;

    const sender = await askFromLoopback(endpoint);
    const where = formatEndpoint(endpoint);
    if (sender === null) throw new Error(`NSD does not answer over UDP at ${where}`);
    // A machine with one address has no other to answer the world from.
    if (isSameAddress(sender, host) || (outward.length === 1 && !isLoopback(host))) return;
    throw new Error(
      `NSD answers UDP queries to ${where} from another address; give it an ip-address line for each`,
    );
  });
}

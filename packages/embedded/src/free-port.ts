import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { hasCode } from './files.ts';

export const LOOPBACK = '127.0.0.1';

// Below the range that kernels hand out for port 0 and for outgoing connections, so that neither
// takes the port of a server that is restarting.
const FIRST_PORT = 15_000;
const LAST_PORT = 32_000;
const ATTEMPTS = 200;

const handedOut = new Set<number>();

/** A loopback port that is free for TCP and UDP now. Another process may still take it first. */
export async function freePort(): Promise<number> {
  if (handedOut.size > (LAST_PORT - FIRST_PORT) / 2) handedOut.clear();
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const port = randomInt(FIRST_PORT, LAST_PORT + 1);
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    if (await isFree(port)) return port;
  }
  throw new Error(`Found no free port on ${LOOPBACK} between ${FIRST_PORT} and ${LAST_PORT}.`);
}

export async function isFree(port: number): Promise<boolean> {
  const tcp = createServer((connection) => connection.destroy());
  const udp = createSocket('udp4');
  try {
    await once(tcp.listen({ port, host: LOOPBACK }), 'listening');
    await once(udp.bind({ port, address: LOOPBACK }), 'listening');
    return true;
  } catch (error) {
    if (hasCode(error, 'EADDRINUSE')) return false;
    throw error;
  } finally {
    await Promise.all([once(tcp.close(), 'close'), once(udp.close(), 'close')]);
  }
}

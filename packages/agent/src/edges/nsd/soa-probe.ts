import { randomInt } from 'node:crypto';
import { streamDecode, streamEncode } from 'dns-packet';
import type { Endpoint } from '../../settings/endpoint.ts';
import { messageOf } from '../../system/errors.ts';
import { exchange } from '../../system/sockets.ts';

const PROBE_TIMEOUT_MS = 10_000;

function isWholeMessage(received: Buffer): boolean {
  return received.length >= 2 && received.length >= 2 + received.readUInt16BE(0);
}

/**
 * The serial that the server answers with, or null when it answers without the zone. Throws when it
 * does not answer. Over TCP, because rate limiting drops a burst of UDP queries.
 */
export async function servedSerial(server: Endpoint, zone: string): Promise<number | null> {
  const questions = [{ type: 'SOA' as const, name: zone }];
  const query = streamEncode({ type: 'query', id: randomInt(2 ** 16), questions });
  try {
    const received = await exchange(server, query, PROBE_TIMEOUT_MS, isWholeMessage);
    if (!isWholeMessage(received)) throw new Error('the connection was closed');
    for (const answer of streamDecode(received).answers ?? []) {
      if (answer.type === 'SOA' && answer.name.toLowerCase() === zone) {
        return answer.data.serial ?? null;
      }
    }
    return null;
  } catch (error) {
    throw new Error(`NSD does not answer on port ${server.port}: ${messageOf(error)}`);
  }
}

import { randomInt } from 'node:crypto';
import type { Check } from '@tidemark/contracts';
import { ANSWERED, NO_ANSWER } from '@tidemark/core';
import { typeCodeOf } from '@tidemark/dns';
import {
  AUTHORITATIVE_ANSWER,
  type Packet,
  type Question,
  type RecordType,
  streamDecode,
  streamEncode,
} from 'dns-packet';
import type { Endpoint } from '../settings/endpoint.ts';
import { hasCode, messageOf } from '../system/errors.ts';
import { exchange } from '../system/sockets.ts';
import type { CheckAnswer } from './driver.ts';

/** No zone has this name, so any answer shows only that the server is up. */
export const UNUSED_NAME = 'invalid';

const PROBE_TIMEOUT_MS = 10_000;
const ATTEMPTS = 5;
const RCODE_BITS = 0xf;

function isWholeMessage(received: Buffer): boolean {
  return received.length >= 2 && received.length >= 2 + received.readUInt16BE(0);
}

/** In a reload, an old server process may accept a connection and quit before it answers. */
async function ask(server: Endpoint, question: Question): Promise<Packet> {
  const query = streamEncode({ type: 'query', id: randomInt(2 ** 16), questions: [question] });
  for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
    try {
      const received = await exchange(server, query, PROBE_TIMEOUT_MS, isWholeMessage);
      if (isWholeMessage(received)) return streamDecode(received);
    } catch (error) {
      if (!hasCode(error, 'ECONNRESET', 'EPIPE')) throw error;
    }
  }
  throw new Error('the connection was closed');
}

/**
 * The serial that the server answers with, or null when it answers without the zone. Throws when it
 * does not answer. Over TCP, because rate limiting drops a burst of UDP queries.
 */
export async function servedSerial(server: Endpoint, zone: string): Promise<number | null> {
  const { answers = [], flags = 0 } = await ask(server, { type: 'SOA', name: zone }).catch(
    (error) => {
      throw new Error(`the DNS server does not answer on port ${server.port}: ${messageOf(error)}`);
    },
  );
  // A server that also resolves can answer from its cache.
  if (!(flags & AUTHORITATIVE_ANSWER)) return null;
  for (const answer of answers) {
    if (answer.type === 'SOA' && answer.name.toLowerCase() === zone) {
      return answer.data.serial ?? null;
    }
  }
  return null;
}

/** A rollout's DNS check. Null for any other. */
export async function askForRecord(
  server: Endpoint,
  { host, type }: Check,
): Promise<CheckAnswer | null> {
  if (!type) return null;
  try {
    const question = { name: host, type: `UNKNOWN_${typeCodeOf(type)}` as RecordType };
    const { flags = 0, answers = [], authorities = [] } = await ask(server, question);
    if (!(flags & AUTHORITATIVE_ANSWER))
      return { status: NO_ANSWER, error: 'the server has no authority for it' };
    // A CNAME that leads to nothing comes with an SOA.
    const isNegative = flags & RCODE_BITS || authorities.some((record) => record.type === 'SOA');
    if (answers.length > 0 && !isNegative) return { status: ANSWERED };
    return { status: NO_ANSWER, error: 'there is no such record' };
  } catch (error) {
    return { status: NO_ANSWER, error: messageOf(error) };
  }
}

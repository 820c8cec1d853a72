import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { on, once } from 'node:events';
import { connect, isIPv6 } from 'node:net';
import type { Endpoint } from '@tidemark/contracts';
import { typeCodeOf } from '@tidemark/dns';
import { encode, type Packet, type RecordType, streamEncode } from 'dns-packet';
import { type DnsResponse, readResponse } from './dns-response.ts';

const DNS_TIMEOUT_MS = 2000;
const UDP_REPEAT_MS = 500;
const LENGTH_BYTES = 2;

export interface Question {
  /** In full, with no escapes. */
  name: string;
  type: string;
}

function toQuery({ name, type }: Question): Packet {
  // dns-packet knows only some types by name.
  const questions = [{ name, type: `UNKNOWN_${typeCodeOf(type)}` as RecordType }];
  return { type: 'query', id: randomInt(2 ** 16), questions };
}

async function askOverUdp({ host, port }: Endpoint, question: Question): Promise<DnsResponse> {
  const query = toQuery(question);
  const signal = AbortSignal.timeout(DNS_TIMEOUT_MS);
  const socket = createSocket(isIPv6(host) ? 'udp6' : 'udp4');
  let repeating: NodeJS.Timeout | undefined;
  try {
    // Connected, so that only this address can answer, and a closed port is an error at once.
    socket.connect(port, host);
    await once(socket, 'connect', { signal });
    const send = (): void => socket.send(encode(query));
    repeating = setInterval(send, UDP_REPEAT_MS);
    send();
    for await (const [message] of on(socket, 'message', { signal })) {
      const response = readResponse(message);
      if (response.id === query.id) return response;
    }
    throw new Error('the socket was closed');
  } finally {
    clearInterval(repeating);
    socket.close();
  }
}

async function askOverTcp(server: Endpoint, question: Question): Promise<DnsResponse> {
  const socket = connect({ ...server, signal: AbortSignal.timeout(DNS_TIMEOUT_MS) });
  socket.write(streamEncode(toQuery(question)));
  let received = Buffer.alloc(0);
  for await (const chunk of socket) {
    received = Buffer.concat([received, chunk]);
    const message = received.subarray(LENGTH_BYTES);
    if (message.length > 0 && message.length >= received.readUInt16BE(0))
      return readResponse(message);
  }
  throw new Error('the connection was closed');
}

export const ASK_OVER = { udp: askOverUdp, tcp: askOverTcp };

import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect } from 'node:net';
import {
  CLASS,
  decodeMessage,
  describeRcode,
  encodeMessage,
  encodeValue,
  OPCODE,
  TsigExchange,
  TYPE,
  typeCodeOf,
} from '@tidemark/dns';
import { newMessageId, nowSeconds, questionFor, tsigKey } from '@tidemark/dns-transport';
import { readFrames, toFrame } from '../../packages/dns-transport/src/frames.ts';

export const keyOfToken = ({ key_id, secret }) =>
  tsigKey(key_id.toLowerCase(), 'hmac-sha256', secret);

/** Takes `www A 192.0.2.1`, `www A` for a whole set, or `www ANY` for a whole name. */
function recordOf(zone: string, line: string, recordClass: number, ttl = 0) {
  const [name, type, ...words] = line.split(' ');
  return {
    name: name.endsWith('.') ? name.slice(0, -1) : `${name}.${zone}`.replace('@.', ''),
    type: type === 'ANY' ? TYPE.ANY : typeCodeOf(type),
    class: recordClass,
    ttl,
    data: words.length > 0 ? encodeValue(type, words.join(' ')) : new Uint8Array(),
  };
}

/** A change begins with + or -. A prerequisite begins with ? for "exists" or ! for "does not". */
export function updateOf(zone: string, ...lines: string[]) {
  const [answers, authorities] = [[], []];
  for (const [mark, line] of lines.map((each) => [each[0], each.slice(1)])) {
    const hasValue = line.split(' ').length > 2;
    if (mark === '+') authorities.push(recordOf(zone, line, CLASS.internet, 60));
    if (mark === '-') authorities.push(recordOf(zone, line, hasValue ? CLASS.none : CLASS.any));
    if (mark === '?') answers.push(recordOf(zone, line, hasValue ? CLASS.internet : CLASS.any));
    if (mark === '!') answers.push(recordOf(zone, line, CLASS.none));
  }
  return { opcode: OPCODE.update, questions: [questionFor(zone, 'SOA')], answers, authorities };
}

export function dnsClient(port: number, key = null) {
  async function sendBytes(bytes: Uint8Array, transport = 'tcp') {
    if (transport === 'tcp') {
      const socket = connect(port, '127.0.0.1');
      socket.write(toFrame(bytes));
      for await (const frame of readFrames(socket)) return frame;
      throw new Error('the connection was closed');
    }
    const socket = createSocket('udp4');
    socket.send(bytes, port, '127.0.0.1');
    return (await once(socket, 'message').finally(() => socket.close()))[0];
  }

  async function send(message: object, { transport = 'tcp', atSeconds = nowSeconds() } = {}) {
    const exchange = key && new TsigExchange(key);
    const request = encodeMessage({
      id: newMessageId(),
      edns: { udpBytes: 1232, version: 0 },
      ...message,
    });
    const bytes = await sendBytes(exchange?.sign(request, atSeconds) ?? request, transport);
    const response = decodeMessage(bytes);
    const fault = exchange?.verify(bytes, response, atSeconds);
    return { ...response, code: describeRcode(response.rcode), fault, bytes };
  }

  return {
    sendBytes,
    send,
    ask: (name: string, type: string, options?) =>
      send({ questions: [questionFor(name, type)] }, options),
    update: async (zone: string, ...lines: string[]) => (await send(updateOf(zone, ...lines))).code,
  };
}

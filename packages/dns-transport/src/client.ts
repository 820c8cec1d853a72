import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { on, once } from 'node:events';
import { connect, isIPv6, type Socket } from 'node:net';
import type { Endpoint } from '@tidemark/contracts';
import {
  CLASS,
  decodeMessage,
  describeRcode,
  encodeMessage,
  type Message,
  type Question,
  RCODE,
  type ResourceRecord,
  TsigExchange,
  type TsigKey,
  TYPE,
  typeCodeOf,
} from '@tidemark/dns';
import { readFrames, toFrame } from './frames.ts';
import { nowSeconds } from './keys.ts';

const UDP_REPEAT_MS = 500;
const QUESTIONS_PER_CONNECTION = 100;
const FRUITLESS_CONNECTIONS = 5;
const TRANSFER_TIMEOUT_MS = 30_000;

type Header = Partial<Pick<Message, 'wantsRecursion' | 'edns'>>;

export const WITH_SIGNATURES: Header = { edns: { udpBytes: 1232, version: 0, wantsDnssec: true } };

export function questionFor(name: string, type: string): Question {
  return { name, type: typeCodeOf(type), class: CLASS.internet };
}

export function newMessageId(): number {
  return randomInt(2 ** 16);
}

export async function askOverUdp(
  { host, port }: Endpoint,
  question: Question,
  timeoutMs: number,
): Promise<Message> {
  const id = newMessageId();
  const signal = AbortSignal.timeout(timeoutMs);
  const socket = createSocket(isIPv6(host) ? 'udp6' : 'udp4');
  let repeating: NodeJS.Timeout | undefined;
  try {
    // Connected, so that only this address can answer, and a closed port is an error at once.
    socket.connect(port, host);
    await once(socket, 'connect', { signal });
    const send = (): void => socket.send(encodeMessage({ id, questions: [question] }));
    repeating = setInterval(send, UDP_REPEAT_MS);
    send();
    for await (const [bytes] of on(socket, 'message', { signal })) {
      const response = decodeMessage(bytes);
      if (response.id === id) return response;
    }
    throw new Error('the socket was closed');
  } finally {
    clearInterval(repeating);
    socket.close();
  }
}

/** `timeoutMs` is for each silence. */
function connectTo({ host, port }: Endpoint, timeoutMs: number, signal?: AbortSignal): Socket {
  const socket = connect({ host, port, noDelay: true, timeout: timeoutMs });
  const abort = (): void => void socket.destroy(signal?.reason);
  if (signal?.aborted) abort();
  signal?.addEventListener('abort', abort);
  return socket
    .on('timeout', () => socket.destroy(new Error(`no answer within ${timeoutMs / 1000} s`)))
    .on('close', () => signal?.removeEventListener('abort', abort));
}

/** Returns those that the server answers before it closes the connection. */
async function askOnSocket(
  socket: Socket,
  questions: Question[],
  header?: Header,
): Promise<Map<Question, Message>> {
  const queries = questions.map((question, id) =>
    toFrame(encodeMessage({ ...header, id, questions: [question] })),
  );
  socket.write(Buffer.concat(queries));
  const answers = new Map<Question, Message>();
  try {
    for await (const bytes of readFrames(socket)) {
      const response = decodeMessage(bytes);
      const question = questions[response.id];
      if (!question || answers.has(question)) throw new Error('it answers what was not asked');
      if (answers.set(question, response).size === questions.length) break;
    }
  } catch (error) {
    // In a reload, an old server process may accept a connection and quit before it answers.
    if (!['ECONNRESET', 'EPIPE'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
  return answers;
}

/** Each question's answer. Many share a connection, and rate limiting drops none, as it would over UDP. */
export async function askAllOverTcp(
  server: Endpoint,
  questions: Question[],
  timeoutMs: number,
  signal?: AbortSignal,
  header?: Header,
): Promise<Map<Question, Message>> {
  const answers = new Map<Question, Message>();
  const open = [...questions];
  for (let failures = 0; open.length > 0; ) {
    if (failures === FRUITLESS_CONNECTIONS) throw new Error('the connection was closed');
    const asked = open.splice(-QUESTIONS_PER_CONNECTION);
    const answered = await askOnSocket(connectTo(server, timeoutMs, signal), asked, header);
    for (const [question, answer] of answered) answers.set(question, answer);
    open.push(...asked.filter((question) => !answered.has(question)));
    failures = answered.size > 0 ? 0 : failures + 1;
  }
  return answers;
}

export async function askOverTcp(
  server: Endpoint,
  question: Question,
  timeoutMs: number,
  header?: Header,
): Promise<Message> {
  const answers = await askAllOverTcp(server, [question], timeoutMs, undefined, header);
  return answers.get(question) as Message;
}

/** A zone's records by AXFR, its SOA first. It throws unless all of them have come. */
export async function* transferZone(
  server: Endpoint,
  zone: string,
  key?: TsigKey,
): AsyncGenerator<ResourceRecord> {
  const exchange = key && new TsigExchange(key);
  const questions = [{ name: zone, type: TYPE.AXFR, class: CLASS.internet }];
  const request = encodeMessage({ id: newMessageId(), questions });
  const socket = connectTo(server, TRANSFER_TIMEOUT_MS);
  socket.write(toFrame(exchange?.sign(request, nowSeconds()) ?? request));

  let hasBegun = false;
  for await (const bytes of readFrames(socket)) {
    const response = decodeMessage(bytes);
    const fault = exchange?.verify(bytes, response, nowSeconds());
    if (response.rcode !== RCODE.NOERROR) {
      const cause = response.signature && fault ? ` (${fault})` : '';
      throw new Error(`it answers ${describeRcode(response.rcode)}${cause}`);
    }
    if (fault) throw new Error(`its answer is not signed with the key (${fault})`);
    for (const record of response.answers) {
      const isSoa = record.type === TYPE.SOA && record.name === zone;
      if (!hasBegun && !isSoa) throw new Error('its answer does not begin with the SOA record');
      if (hasBegun && isSoa && exchange?.isCovered === false)
        throw new Error('its last message is not signed');
      if (hasBegun && isSoa) return;
      hasBegun = true;
      yield record;
    }
  }
  throw new Error('it closed the connection before the end of the zone');
}

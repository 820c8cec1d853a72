import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { ProblemError, unavailable } from '@tidemark/runtime';
import { createInbox, headers, type Msg, type MsgHdrs, type NatsConnection } from 'nats';

// Request and reply over NATS, for replies that can be larger than one message.

const PARTS_HEADER = 'Tidemark-Gzip-Parts';
const LENGTH_HEADER = 'Tidemark-Length';
const ERROR_HEADER = 'Tidemark-Error';
const DETAIL_HEADER = 'Tidemark-Error-Detail';
const PROTOCOL_HEADER = 'Tidemark-Protocol';
/** Raised whenever services of two releases can no longer work together. */
const PROTOCOL = '3';
const PART_BYTES = 256 * 1024;
const NO_RESPONDERS = 503;

export interface Timeouts {
  /** Ask again after this long, in case the replica that got the request has stalled. */
  askAgainMs: number;
  giveUpMs: number;
}

export type AskedService = 'config' | 'propagation';

export function questionSubject(service: AskedService, question: string): string {
  return `tidemark.${service}.${question}`;
}

function ownHeaders(): MsgHdrs {
  const fields = headers();
  fields.set(PROTOCOL_HEADER, PROTOCOL);
  return fields;
}

export function checkProtocol(message: Msg): void {
  if (message.headers?.get(PROTOCOL_HEADER) === PROTOCOL) return;
  throw unavailable('Replicas of two releases are running. Upgrade all of them together.');
}

export async function sendReply(
  connection: NatsConnection,
  request: Msg,
  bytes: Buffer,
): Promise<void> {
  if (bytes.length <= PART_BYTES) {
    request.respond(bytes, { headers: ownHeaders() });
    return;
  }
  const packed = await promisify(gzip)(bytes, { level: 1 });
  const partHeaders = ownHeaders();
  partHeaders.set(PARTS_HEADER, String(Math.ceil(packed.length / PART_BYTES)));
  partHeaders.set(LENGTH_HEADER, String(bytes.length));
  for (let offset = 0; offset < packed.length; offset += PART_BYTES) {
    request.respond(packed.subarray(offset, offset + PART_BYTES), { headers: partHeaders });
    await connection.flush();
  }
}

/** Passes on what the service would tell its own caller. */
export function sendFailure(request: Msg, error: unknown): void {
  const errorHeaders = ownHeaders();
  errorHeaders.set(ERROR_HEADER, 'true');
  // A header cannot hold a line break.
  if (error instanceof ProblemError)
    errorHeaders.set(DETAIL_HEADER, error.message.replace(/\s+/g, ' '));
  request.respond(new Uint8Array(), { headers: errorHeaders });
}

interface Inbox {
  prefix: string;
  requestCount: number;
  /** By the number of the request. */
  waiting: Map<string, { take(message: Msg): void; fail(error: unknown): void }>;
}

const inboxes = new WeakMap<NatsConnection, Inbox>();

/** One subscription takes every reply, at `<prefix>.<request>.<attempt>`. */
function inboxOf(connection: NatsConnection): Inbox {
  const known = inboxes.get(connection);
  if (known) return known;
  const inbox: Inbox = { prefix: createInbox(), requestCount: 0, waiting: new Map() };
  connection.subscribe(`${inbox.prefix}.*.*`, {
    callback: (error, message) => {
      if (error) return;
      const request = inbox.waiting.get(message.subject.split('.').at(-2) ?? '');
      try {
        request?.take(message);
      } catch (failure) {
        request?.fail(failure);
      }
    },
  });
  void connection.closed().then(() => {
    for (const { fail } of inbox.waiting.values()) fail(new Error('the NATS connection closed'));
  });
  inboxes.set(connection, inbox);
  return inbox;
}

/** The first complete reply wins. Gzip's checksum catches a part that went missing. */
export function sendRequest(
  connection: NatsConnection,
  subject: string,
  text: string,
  timeouts: Timeouts,
): Promise<Buffer> {
  const inbox = inboxOf(connection);
  const number = String(++inbox.requestCount);
  const partsByAttempt = new Map<string, Uint8Array[]>();
  let attempts = 0;
  let timer: NodeJS.Timeout | undefined;

  const answer = new Promise<Buffer>((resolve, reject) => {
    function ask(): void {
      if (attempts * timeouts.askAgainMs >= timeouts.giveUpMs || connection.isClosed()) {
        reject(new Error(`no reply to ${subject}`));
        return;
      }
      attempts += 1;
      const reply = `${inbox.prefix}.${number}.${attempts}`;
      connection.publish(subject, text, { reply, headers: ownHeaders() });
      timer = setTimeout(ask, timeouts.askAgainMs);
    }

    function take(message: Msg): void {
      if (message.headers?.code === NO_RESPONDERS) throw new Error(`nothing serves ${subject}`);
      checkProtocol(message);
      if (message.headers?.has(ERROR_HEADER)) {
        const detail =
          message.headers.get(DETAIL_HEADER) ||
          `The service behind ${subject} failed; see its log.`;
        throw unavailable(detail, new Error(`${subject} failed`));
      }
      const partCount = Number(message.headers?.get(PARTS_HEADER) || 0);
      if (partCount === 0) {
        resolve(Buffer.from(message.data));
        return;
      }
      const parts = [...(partsByAttempt.get(message.subject) ?? []), message.data];
      partsByAttempt.set(message.subject, parts);
      if (parts.length < partCount) return;
      // With room for all of it in one chunk, a large zone is in memory once and not twice.
      const chunkSize = Number(message.headers?.get(LENGTH_HEADER)) + PART_BYTES;
      resolve(promisify(gunzip)(Buffer.concat(parts), { chunkSize }));
    }

    inbox.waiting.set(number, { take, fail: reject });
    ask();
  });

  return answer.finally(() => {
    clearTimeout(timer);
    inbox.waiting.delete(number);
  });
}

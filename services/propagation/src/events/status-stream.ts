import { randomUUID } from 'node:crypto';
import { STATUS_STREAM, statusSubjects } from '@tidemark/contracts';
import type { Position } from '@tidemark/core';
import { JETSTREAM_TIMEOUT_MS, type NatsLink, type OpenStream } from '@tidemark/runtime';
import { headers, type JetStreamManager, type MsgHdrs, nanos } from 'nats';
import { type TaggedEvent, tagEvent } from './event.ts';

const STREAM_LIMITS = {
  max_age: nanos(7 * 86_400_000),
  max_bytes: 1024 * 1024 * 1024,
  duplicate_window: nanos(10_000),
};
const MESSAGES_IN_FLIGHT = 64;
const REVISION_HEADER = 'Tidemark-Revision';
const MARK_HEADER = 'Tidemark-Mark';

export interface StreamPosition {
  sequence: number;
  /** Tells this message from one with the same number in a stream that was wiped. */
  eventId: string | null;
}

export interface StoredEvent {
  event: TaggedEvent;
  /** How far the log had been read when the event was made. */
  position: Position;
}

/** The stream of status events, as its one publisher uses it. */
export class StatusStream {
  readonly #nats: NatsLink;
  readonly #replicas: number;

  constructor(nats: NatsLink, replicas: number) {
    this.#nats = nats;
    this.#replicas = replicas;
  }

  async lastSequence(): Promise<number> {
    return (await this.#open()).state.last_seq;
  }

  /** Where the stream ends. It is made first, if it is missing. */
  async end(): Promise<StreamPosition> {
    const { manager, state } = await this.#open();
    const last = state.messages > 0 ? await readEvent(manager, state.last_seq) : null;
    return { sequence: state.last_seq, eventId: last?.event.body.id ?? null };
  }

  /** The events from after `start` to `end`; null when the stream has lost some, or `start`. */
  async between(start: StreamPosition, end: StreamPosition): Promise<StoredEvent[] | null> {
    const { manager, state } = await this.#open();
    if (start.sequence > end.sequence || state.first_seq > start.sequence + 1) return null;
    const isKept = state.messages > 0 && state.first_seq <= start.sequence;
    if (isKept && (await readEvent(manager, start.sequence)).event.body.id !== start.eventId)
      return null;

    const events: StoredEvent[] = [];
    for (let first = start.sequence + 1; first <= end.sequence; first += MESSAGES_IN_FLIGHT) {
      const length = Math.min(MESSAGES_IN_FLIGHT, end.sequence - first + 1);
      const reads = Array.from({ length }, (_unused, offset) => readEvent(manager, first + offset));
      events.push(...(await Promise.all(reads)));
    }
    return events;
  }

  /**
   * Each event names the one that it must follow. So they land in order or not at all, and a
   * publisher that has been replaced without knowing it cannot add anything.
   */
  async append(
    start: StreamPosition,
    events: TaggedEvent[],
    position: Position,
  ): Promise<StreamPosition> {
    const jetstream = this.#nats.connection.jetstream({ timeout: JETSTREAM_TIMEOUT_MS });
    for (let first = 0; first < events.length; first += MESSAGES_IN_FLIGHT) {
      const batch = events.slice(first, first + MESSAGES_IN_FLIGHT);
      // Not the events' own ids: JetStream would drop a deliberate repeat as a duplicate.
      const messageIds = batch.map(() => randomUUID());
      const acknowledgements = batch.map(({ subject, body }, offset) => {
        const lastSequence = start.sequence + first + offset;
        const expect = { lastSequence, lastMsgID: messageIds[offset - 1] };
        const options = { msgID: messageIds[offset], expect, headers: headersFor(position) };
        return jetstream.publish(subject, JSON.stringify(body), options);
      });
      await Promise.all(acknowledgements);
    }
    const eventId = events.at(-1)?.body.id ?? start.eventId;
    return { sequence: start.sequence + events.length, eventId };
  }

  #open(): Promise<OpenStream> {
    return this.#nats.openStream({
      name: STATUS_STREAM,
      subjects: [statusSubjects.all],
      num_replicas: this.#replicas,
      ...STREAM_LIMITS,
    });
  }
}

function headersFor({ revision, mark }: Position): MsgHdrs {
  const fields = headers();
  fields.set(REVISION_HEADER, String(revision));
  fields.set(MARK_HEADER, mark);
  return fields;
}

async function readEvent(manager: JetStreamManager, sequence: number): Promise<StoredEvent> {
  const message = await manager.streams.getMessage(STATUS_STREAM, { seq: sequence });
  const revision = Number(message.header.get(REVISION_HEADER));
  const position = { revision, mark: message.header.get(MARK_HEADER) };
  return { event: tagEvent(message.subject, message.json()), position };
}

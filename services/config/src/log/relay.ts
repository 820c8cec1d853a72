import { setMaxListeners } from 'node:events';
import type { LogEntry, Position } from '@tidemark/core';
import { type HeadAnswer, LOG_STREAM, LOG_SUBJECT } from '@tidemark/rpc';
import {
  JETSTREAM_TIMEOUT_MS,
  type Loops,
  manageStreams,
  type NatsLink,
  Wakeup,
} from '@tidemark/runtime';
import { pause } from '@tidemark/timing';
import { nanos } from 'nats';
import type { Queries } from '../database/database.ts';
import { readAfter, readPositionBeforeHead } from './log-reader.ts';

const POLL_MS = 1000;
const ANNOUNCE_LIMIT_MS = 200;
const STREAM_LIMITS = {
  max_msgs: 100_000,
  max_bytes: 128 * 1024 * 1024,
  max_age: nanos(86_400_000),
};

interface StreamEnd {
  position: Position;
  /** The stream's sequence number for it. */
  sequence: number;
}

/** Aborts when more has been relayed. */
function newProgress(): AbortController {
  const progress = new AbortController();
  setMaxListeners(0, progress.signal);
  return progress;
}

/**
 * Copies the log to JetStream. The stream's last message is its only state, and each publish names
 * the sequence that it expects to follow, so every replica can relay at once with no lock.
 */
export class Relay {
  readonly #database: Queries;
  readonly #nats: NatsLink;
  readonly #replicas: number;
  readonly #wakeup = new Wakeup();
  #progress = newProgress();
  /** What this replica has committed since the last round, by the mark that each entry follows. */
  #committed = new Map<string, LogEntry>();
  #end: StreamEnd | null = null;
  #relayedRevision = 0;
  #isRelaying = false;

  constructor(database: Queries, nats: NatsLink, replicas: number) {
    this.#database = database;
    this.#nats = nats;
    this.#replicas = replicas;
  }

  get relayedRevision(): number {
    return this.#relayedRevision;
  }

  start(loops: Loops): void {
    loops.start({ task: 'relay the log', everyMs: POLL_MS, wakeup: this.#wakeup }, async () => {
      try {
        await this.#relay();
        this.#isRelaying = true;
      } catch (error) {
        this.#isRelaying = false;
        this.#committed.clear();
        throw error;
      }
    });
  }

  /** Gives a new entry a moment to reach the gateways, so that the caller's next poll has it. */
  async announce(entries: LogEntry[]): Promise<void> {
    this.#wakeup.wake();
    if (!this.#isRelaying) return;
    for (const entry of entries) this.#committed.set(entry.previousMark, entry);
    const revision = entries.at(-1)?.revision ?? 0;
    const deadlineMs = performance.now() + ANNOUNCE_LIMIT_MS;
    while (this.#relayedRevision < revision && performance.now() < deadlineMs) {
      await pause(deadlineMs - performance.now(), this.#progress.signal);
    }
  }

  async #relay(): Promise<void> {
    const remembered = this.#end;
    // Read again after each idle spell, so that a wiped stream is noticed and made again.
    this.#end = null;
    if (remembered) {
      // It fails when another replica has published since.
      this.#end = await this.#publishAfter(remembered).catch(() => null);
      if (this.#end && this.#end.sequence > remembered.sequence) return;
    }
    this.#end = await this.#publishAfter(await this.#locate());
  }

  async #locate(): Promise<StreamEnd> {
    const { manager, state } = await this.#nats.openStream({
      name: LOG_STREAM,
      subjects: [LOG_SUBJECT],
      num_replicas: this.#replicas,
      ...STREAM_LIMITS,
    });
    // Followers ask config for older entries, so an empty stream starts at the head.
    if (state.messages === 0) {
      return { position: await readPositionBeforeHead(this.#database), sequence: state.last_seq };
    }
    const last = await manager.streams.getMessage(LOG_STREAM, { seq: state.last_seq });
    const { revision, mark } = last.json<Position>();
    return { position: { revision, mark }, sequence: last.seq };
  }

  /** Spares reading them back. Null unless they are just what follows the position. */
  #takeCommitted(position: Position): HeadAnswer | null {
    const committed = this.#committed;
    this.#committed = new Map();
    const entries: LogEntry[] = [];
    for (let next = committed.get(position.mark); next; next = committed.get(next.mark))
      entries.push(next);
    const head = entries.at(-1);
    return head && entries.length === committed.size ? { head, entries } : null;
  }

  async #publishAfter(end: StreamEnd): Promise<StreamEnd> {
    const { connection } = this.#nats;
    const { head, entries } =
      this.#takeCommitted(end.position) ?? (await readAfter(this.#database, end.position));
    if (entries === null) {
      // The stream holds a history that a restore has undone, or is too old to continue.
      const manager = await manageStreams(connection);
      await manager.streams.purge(LOG_STREAM, { seq: end.sequence + 1 });
      return this.#publishAfter(await this.#locate());
    }

    const jetstream = connection.jetstream({ timeout: JETSTREAM_TIMEOUT_MS });
    const acknowledgements = entries.map((entry, offset) => {
      const expect = { lastSequence: end.sequence + offset };
      return jetstream.publish(LOG_SUBJECT, JSON.stringify(entry), { expect });
    });
    await Promise.all(acknowledgements);

    const { revision, mark } = entries.at(-1) ?? end.position;
    if (revision < head.revision) this.#wakeup.wake();
    this.#relayedRevision = revision;
    this.#progress.abort('relayed');
    this.#progress = newProgress();
    return { position: { revision, mark }, sequence: end.sequence + entries.length };
  }
}

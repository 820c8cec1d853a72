import type { LogEntry } from '@tidemark/core';
import { JETSTREAM_TIMEOUT_MS, type Loops, type NatsLink, Wakeup } from '@tidemark/runtime';
import { type ConsumerMessages, DeliverPolicy } from 'nats';
import { LOG_STREAM } from './subjects.ts';

const RETRY_MS = 250;
const ABANDONED_AFTER_MS = 30_000;

/** Delivers new log entries from JetStream as they come. It may skip or repeat some. */
export class LogStream {
  readonly #nats: NatsLink;
  readonly #onEntry: (entry: LogEntry) => void;
  readonly #wakeup = new Wakeup();
  #messages: ConsumerMessages | null = null;
  #deliveredRevision = 0;

  constructor(nats: NatsLink, onEntry: (entry: LogEntry) => void) {
    this.#nats = nats;
    this.#onEntry = onEntry;
  }

  get deliveredRevision(): number {
    return this.#deliveredRevision;
  }

  start(loops: Loops): void {
    this.#nats.onConnect(() => this.reopen());
    loops.signal.addEventListener('abort', () => this.reopen());
    const options = { task: 'follow the log stream', everyMs: RETRY_MS, wakeup: this.#wakeup };
    loops.start(options, async (signal) => {
      if (this.#messages || !this.#nats.isConnected) return;
      this.#messages = await this.#open();
      if (signal.aborted) this.reopen();
    });
  }

  reopen(): void {
    this.#messages?.stop();
    this.#messages = null;
    this.#wakeup.wake();
  }

  async #open(): Promise<ConsumerMessages> {
    const jetstream = this.#nats.connection.jetstream({ timeout: JETSTREAM_TIMEOUT_MS });
    const consumer = await jetstream.consumers.get(LOG_STREAM, {
      deliver_policy: DeliverPolicy.Last,
      inactive_threshold: ABANDONED_AFTER_MS,
    });
    return consumer.consume({
      max_messages: 1000,
      callback: (message) => {
        const entry = message.json<LogEntry>();
        this.#deliveredRevision = entry.revision;
        this.#onEntry(entry);
      },
    });
  }
}

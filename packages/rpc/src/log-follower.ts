import { EventEmitter } from 'node:events';
import { type LogEntry, LogIndex } from '@tidemark/core';
import {
  type Logger,
  type Loops,
  type NatsLink,
  observe,
  type Registry,
  SharedRun,
  unavailable,
  Wakeup,
} from '@tidemark/runtime';
import type { ConfigClient } from './config-client.ts';
import { LogStream } from './log-stream.ts';

const HEAD_CHECK_MS = 1000;
const STALE_AFTER_MS = 6000;

interface FollowerEvents {
  entry: [LogEntry];
  /** The index was replaced. */
  reload: [];
}

/**
 * Keeps an index of the log. The stream only makes it quick: asking config for the head is what
 * fills gaps and notices a restored database, so it is right whatever happens to NATS's store.
 */
export class LogFollower extends EventEmitter<FollowerEvents> {
  readonly #nats: NatsLink;
  readonly #config: ConfigClient;
  readonly #stream: LogStream;
  readonly #wakeup = new Wakeup();
  readonly #catchUp = new SharedRun(() => this.#reachHead());
  #index: LogIndex | null = null;
  #verifiedAtMs = Number.NEGATIVE_INFINITY;
  #streamStuckAt: number | null = null;

  constructor(nats: NatsLink, config: ConfigClient, logger: Logger) {
    super();
    this.#nats = nats;
    this.#config = config;
    this.on('reload', () =>
      logger.info({ revision: this.index.head.revision }, 'loaded the index'),
    );
    this.#stream = new LogStream(nats, (entry) => this.#takeFromStream(entry));
  }

  get isLoaded(): boolean {
    return this.#index !== null;
  }

  /** Throws a 503 until it has loaded. Do not keep it across an `await`: a reload replaces it. */
  get index(): LogIndex {
    if (!this.#index) throw unavailable('The service is still loading.');
    return this.#index;
  }

  /** How long ago config last confirmed that the index was at its head. */
  get unverifiedForMs(): number {
    return performance.now() - this.#verifiedAtMs;
  }

  get isFresh(): boolean {
    return this.unverifiedForMs < STALE_AFTER_MS;
  }

  start(loops: Loops): void {
    this.#stream.start(loops);
    this.#nats.onConnect(() => this.#wakeup.wake());
    const options = { task: 'check the head', everyMs: HEAD_CHECK_MS, wakeup: this.#wakeup };
    loops.start(options, async () => {
      await this.#catchUp.run();
      this.#reopenStreamIfSilent();
    });
  }

  /** Resolves once the index holds every change acknowledged before this call, or throws a 503. */
  async sync(): Promise<void> {
    if (!this.#index) throw unavailable('The service is still loading.');
    await this.#catchUp.run();
  }

  async #reachHead(): Promise<void> {
    let index = this.#index ?? (await this.#load());
    for (;;) {
      const { head, entries } = await this.#config.ask('head', index.head);
      if (entries === null) {
        index = await this.#load();
        continue;
      }
      for (const entry of entries) this.#append(index, entry);
      if (index.knows(head)) break;
    }
    this.#verifiedAtMs = performance.now();
  }

  async #load(): Promise<LogIndex> {
    this.#verifiedAtMs = Number.NEGATIVE_INFINITY;
    this.#index = new LogIndex(await this.#config.ask('snapshot', null));
    this.emit('reload');
    return this.#index;
  }

  #append(index: LogIndex, entry: LogEntry): boolean {
    const isTaken = index.append(entry);
    if (isTaken) this.emit('entry', entry);
    return isTaken;
  }

  #takeFromStream(entry: LogEntry): void {
    const index = this.#index;
    if (index && (this.#append(index, entry) || index.knows(entry))) return;
    this.#wakeup.wake();
  }

  /** A consumer goes quiet, with no error, when its stream is deleted and made again. */
  #reopenStreamIfSilent(): void {
    const { revision } = this.index.head;
    const delivered = this.#stream.deliveredRevision;
    if (this.#streamStuckAt === delivered && delivered !== revision) this.#stream.reopen();
    this.#streamStuckAt = delivered === revision ? null : delivered;
  }
}

export function observeFollower(registry: Registry, prefix: string, follower: LogFollower): void {
  observe(registry, `${prefix}_index_revision`, 'The last log revision in the index.', () =>
    follower.isLoaded ? follower.index.head.revision : 0,
  );
  observe(
    registry,
    `${prefix}_index_lag_seconds`,
    'Time since config last confirmed that the index was at the head of the log.',
    () => follower.unverifiedForMs / 1000,
  );
}

import { randomUUID } from 'node:crypto';
import {
  defineScript,
  type Loops,
  pause,
  REDIS_KEYS,
  type RedisScript,
  Wakeup,
} from '@tidemark/runtime';
import type { Redis } from 'ioredis';
import type { View } from '../view.ts';
import { Announcer, resyncEvent } from './announcer.ts';
import { baselineLedger } from './baseline.ts';
import { loadCheckpoint, restoreLedger, saveCheckpoint } from './checkpoint.ts';
import type { StatusEvent } from './event.ts';
import type { StatusStream, StreamPlace } from './status-stream.ts';

const ROUND_EVERY_MS = 200;
/** Changes that come closer together than this are merged. */
const QUIET_MS = 80;
/** Short enough that what time alone causes is told within a second. */
const LONGEST_GAP_MS = 500;
const LEASE_MS = 2500;
const CHECKPOINT_EVERY_MS = 1000;
const STREAM_CHECK_EVERY_MS = 1000;
const GAP_PER_MS_OF_WORK = 3;
const CHECKPOINT_GAP_PER_MS_OF_WORK = 50;

/** This replica's time as the publisher. */
interface Term {
  announcer: Announcer;
  place: StreamPlace;
  isSaved: boolean;
  /** When the last round had been worked out, and how long that took. */
  roundAtMs: number;
  workMs: number;
  checkpointDueMs: number;
  streamCheckDueMs: number;
}

/**
 * Publishes status events from one replica at a time. The lease only saves work: the stream itself
 * refuses a second publisher. A successor starts from the last checkpoint plus the events after it,
 * so it knows exactly what subscribers have been told.
 */
export class Publisher {
  readonly #id = randomUUID();
  readonly #view: View;
  readonly #redis: Redis;
  readonly #stream: StatusStream;
  readonly #onPublished: (events: StatusEvent[]) => void;
  readonly #holdLease: RedisScript<number>;
  readonly #wakeup = new Wakeup();
  #term: Term | null = null;
  #hasStarted = false;
  #changedAtMs = 0;

  constructor(
    view: View,
    redis: Redis,
    stream: StatusStream,
    onPublished: (events: StatusEvent[]) => void,
  ) {
    this.#view = view;
    this.#redis = redis;
    this.#stream = stream;
    this.#onPublished = onPublished;
    this.#holdLease = defineScript(redis, 'hold-lease', [REDIS_KEYS.publisherLease]);
    view.on('reports', (nodeIds) => this.#term?.announcer.noteReports(nodeIds));
    view.on('change', () => {
      this.#changedAtMs = performance.now();
      if (this.#term) this.#wakeup.wake();
    });
  }

  /** The stream exists, and some replica publishes to it. */
  get hasStarted(): boolean {
    return this.#hasStarted;
  }

  get isPublishing(): boolean {
    return this.#term !== null;
  }

  get backlog(): number {
    return this.#term?.announcer.backlog ?? 0;
  }

  start(loops: Loops): void {
    const options = {
      task: 'publish status events',
      everyMs: ROUND_EVERY_MS,
      wakeup: this.#wakeup,
    };
    loops.start(options, (signal) => this.#step(signal));
  }

  /** After the loop has stopped: lets another replica take over without waiting out the lease. */
  async resign(): Promise<void> {
    if (this.#term) await this.#holdLease([this.#id, 0]).catch(() => {});
  }

  async #step(signal: AbortSignal): Promise<void> {
    // A replica that cannot see the log lets the lease go to one that can.
    if (!this.#view.isReady) return;
    if (this.#term) await this.#letChangesGather(this.#term, signal);
    if (signal.aborted) return;
    if (!(await this.#holdLease([this.#id, LEASE_MS]))) {
      this.#term = null;
      this.#hasStarted = true;
      return;
    }
    await this.#view.refresh();
    if (this.#view.hasUnreadWithdrawal) {
      // Nodes that never had the zone would be announced as retiring.
      this.#wakeup.wake();
      return;
    }
    if (!this.#term?.announcer.ledger.canFollow(this.#view.evidence().index)) {
      this.#term = null;
      this.#term = await this.#takeOver();
      this.#wakeup.wake();
      return;
    }

    const term = this.#term;
    const startedMs = performance.now();
    const { position } = term.announcer.ledger;
    const events = term.announcer.round(this.#view.evidence());
    if (position !== term.announcer.ledger.position) term.isSaved = false;
    term.roundAtMs = performance.now();
    term.workMs = term.roundAtMs - startedMs;
    await this.#publish(term, events);
    if (performance.now() >= term.checkpointDueMs) await this.#checkpoint(term);
    if (performance.now() >= term.streamCheckDueMs) await this.#checkStream(term);
    this.#hasStarted = true;

    if (term.announcer.isBehind) this.#wakeup.wake();
  }

  /** A change that reaches every node in this time is told in one event, and goes out undisturbed. */
  async #letChangesGather(term: Term, signal: AbortSignal): Promise<void> {
    if (term.announcer.isBehind) return;
    const restedAtMs = term.roundAtMs + term.workMs * GAP_PER_MS_OF_WORK;
    while (!signal.aborted) {
      const wantedAtMs = Math.max(this.#changedAtMs + QUIET_MS, restedAtMs);
      const leftMs = Math.min(wantedAtMs, term.roundAtMs + LONGEST_GAP_MS) - performance.now();
      if (leftMs <= 0) return;
      await pause(leftMs, signal);
    }
  }

  async #takeOver(): Promise<Term> {
    const checkpoint = await loadCheckpoint(this.#redis);
    const end = await this.#stream.end();
    const stored = checkpoint && (await this.#stream.between(checkpoint.stream, end));
    await this.#view.refresh();

    const evidence = this.#view.evidence();
    const { index } = evidence;
    const restored = checkpoint && restoreLedger(checkpoint, index);
    // A restore can spare the checkpoint and still undo what the events after it speak of.
    const missed = stored?.every(({ position }) => index.knows(position)) ? stored : null;
    for (const { body } of missed ?? []) restored?.fold(index, body);
    const ledger = restored ?? baselineLedger(evidence);
    const term = {
      announcer: new Announcer(ledger),
      place: end,
      isSaved: false,
      roundAtMs: 0,
      workMs: 0,
      checkpointDueMs: 0,
      streamCheckDueMs: 0,
    };

    const isBrandNew = !checkpoint && end.sequence === 0 && ledger.nodes.size === 0;
    if (!(restored && missed) && !isBrandNew)
      await this.#publish(term, [resyncEvent(evidence.nowMs)]);
    return term;
  }

  async #publish(term: Term, events: StatusEvent[]): Promise<void> {
    if (events.length === 0) return;
    try {
      term.place = await this.#stream.append(term.place, events, term.announcer.ledger.position);
    } catch (error) {
      // The ledger counts them all as told, and we cannot know how many were.
      this.#term = null;
      throw error;
    }
    term.isSaved = false;
    this.#onPublished(events);
  }

  async #checkpoint(term: Term): Promise<void> {
    const startedMs = performance.now();
    if (!term.isSaved) await saveCheckpoint(this.#redis, term.announcer.ledger, term.place);
    term.isSaved = true;
    const gapMs = (performance.now() - startedMs) * CHECKPOINT_GAP_PER_MS_OF_WORK;
    term.checkpointDueMs =
      performance.now() + Math.max(CHECKPOINT_EVERY_MS, Math.min(gapMs, 30_000));
  }

  /** Notices, while nothing is being published, that the stream has been wiped. */
  async #checkStream(term: Term): Promise<void> {
    if ((await this.#stream.lastSequence()) !== term.place.sequence) this.#term = null;
    term.streamCheckDueMs = performance.now() + STREAM_CHECK_EVERY_MS;
  }
}

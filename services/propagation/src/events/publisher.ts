import { type Loops, REDIS_KEYS, RedisLease, Wakeup } from '@tidemark/runtime';
import { pause } from '@tidemark/timing';
import type { Redis } from 'ioredis';
import type { View } from '../view.ts';
import { loadCheckpoint, saveCheckpoint } from './checkpoint.ts';
import { resyncEvent, type TaggedEvent } from './event.ts';
import { withNames } from './names.ts';
import type { StatusStream, StreamPosition } from './status-stream.ts';
import { canFollow, StatusTracker } from './status-tracker.ts';

const ROUND_EVERY_MS = 200;
/** Changes that come closer together than this are merged. */
const QUIET_MS = 80;
/** Short enough that time-driven events come within a second. */
const LONGEST_INTERVAL_MS = 500;
const CHECKPOINT_EVERY_MS = 1000;
const STREAM_CHECK_EVERY_MS = 1000;
const PAUSE_PER_MS_OF_WORK = 3;
const CHECKPOINT_PAUSE_PER_MS_OF_WORK = 50;

/** This replica's time as the publisher. */
interface Term {
  tracker: StatusTracker;
  streamEnd: StreamPosition;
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
 * so it knows exactly what has been published.
 */
export class Publisher {
  readonly lease: RedisLease;
  readonly #view: View;
  readonly #redis: Redis;
  readonly #stream: StatusStream;
  readonly #onPublished: (events: TaggedEvent[]) => void;
  readonly #wakeup = new Wakeup();
  #term: Term | null = null;
  #hasStarted = false;
  #changedAtMs = 0;

  constructor(
    view: View,
    redis: Redis,
    stream: StatusStream,
    onPublished: (events: TaggedEvent[]) => void,
  ) {
    this.#view = view;
    this.#redis = redis;
    this.#stream = stream;
    this.#onPublished = onPublished;
    this.lease = new RedisLease(redis, REDIS_KEYS.publisherLease);
    view.on('reports', (nodeIds) => this.#term?.tracker.addReports(nodeIds));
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
    return this.#term?.tracker.backlog ?? 0;
  }

  start(loops: Loops): void {
    const options = {
      task: 'publish status events',
      everyMs: ROUND_EVERY_MS,
      wakeup: this.#wakeup,
    };
    loops.start(options, (signal) => this.#step(signal));
  }

  async #step(signal: AbortSignal): Promise<void> {
    // A replica that cannot see the log lets the lease go to one that can.
    if (!this.#view.isReady) return;
    if (this.#term) await this.#debounce(this.#term, signal);
    if (signal.aborted) return;
    if (!(await this.lease.hold())) {
      this.#term = null;
      this.#hasStarted = true;
      return;
    }
    await this.#view.refresh();
    if (!this.#term || !canFollow(this.#view.evidence().index, this.#term.tracker.position)) {
      this.#term = null;
      this.#term = await this.#takeOver();
      this.#wakeup.wake();
      return;
    }

    const term = this.#term;
    const startedMs = performance.now();
    const { position } = term.tracker;
    const events = term.tracker.round(this.#view.evidence());
    if (position !== term.tracker.position) term.isSaved = false;
    term.roundAtMs = performance.now();
    term.workMs = term.roundAtMs - startedMs;
    await this.#publish(term, events);
    if (performance.now() >= term.checkpointDueMs) await this.#checkpoint(term);
    if (performance.now() >= term.streamCheckDueMs) await this.#checkStream(term);
    this.#hasStarted = true;

    if (term.tracker.hasMoreWork) this.#wakeup.wake();
  }

  /** Waits briefly after a change: if it reaches every node meanwhile, one event covers it. */
  async #debounce(term: Term, signal: AbortSignal): Promise<void> {
    if (term.tracker.hasMoreWork) return;
    const earliestMs = term.roundAtMs + term.workMs * PAUSE_PER_MS_OF_WORK;
    while (!signal.aborted) {
      const wantedAtMs = Math.max(this.#changedAtMs + QUIET_MS, earliestMs);
      const leftMs = Math.min(wantedAtMs, term.roundAtMs + LONGEST_INTERVAL_MS) - performance.now();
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
    const isUsable = checkpoint && canFollow(index, checkpoint.position);
    const resumed = isUsable ? new StatusTracker(checkpoint, index) : null;
    // A restore can leave the checkpoint valid and still undo the changes behind later events.
    const missed = stored?.every(({ position }) => index.knows(position)) ? stored : null;
    for (const { event } of missed ?? []) resumed?.replay(index, event);
    const term = {
      tracker: resumed ?? StatusTracker.fromBaseline(evidence),
      streamEnd: end,
      isSaved: false,
      roundAtMs: 0,
      workMs: 0,
      checkpointDueMs: 0,
      streamCheckDueMs: 0,
    };

    const isBrandNew = !checkpoint && end.sequence === 0 && index.nodesByName().length === 0;
    if (!(resumed && missed) && !isBrandNew)
      await this.#publish(term, [resyncEvent(evidence.nowMs)]);
    return term;
  }

  async #publish(term: Term, events: TaggedEvent[]): Promise<void> {
    if (events.length === 0) return;
    const { index } = this.#view.evidence();
    const named = events.map((event) => withNames(index, event));
    try {
      term.streamEnd = await this.#stream.append(term.streamEnd, named, term.tracker.position);
    } catch (error) {
      // The tracker counts them all as published, and we cannot know how many were.
      this.#term = null;
      throw error;
    }
    term.isSaved = false;
    this.#onPublished(events);
  }

  async #checkpoint(term: Term): Promise<void> {
    const startedMs = performance.now();
    if (!term.isSaved) await saveCheckpoint(this.#redis, term.tracker.save(), term.streamEnd);
    term.isSaved = true;
    const pauseMs = (performance.now() - startedMs) * CHECKPOINT_PAUSE_PER_MS_OF_WORK;
    term.checkpointDueMs =
      performance.now() + Math.max(CHECKPOINT_EVERY_MS, Math.min(pauseMs, 30_000));
  }

  /** Notices, while nothing is being published, that the stream has been wiped. */
  async #checkStream(term: Term): Promise<void> {
    if ((await this.#stream.lastSequence()) !== term.streamEnd.sequence) this.#term = null;
    term.streamCheckDueMs = performance.now() + STREAM_CHECK_EVERY_MS;
  }
}

import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PollRequest } from '@tidemark/contracts';
import { type Loops, REDIS_KEYS, type Settings, unavailable } from '@tidemark/runtime';
import { pause } from '@tidemark/timing';
import type { Redis } from 'ioredis';
import { GapCheck } from './gap-check.ts';
import { PollBatch } from './poll-batch.ts';
import { defineReportScript, type RedisScript } from './script.ts';

const MAX_WAITING_POLLS = 100_000;
/** A burst of polls is taken to be over after this long without one. */
const QUIET_MS = 2;
const EXPECTED_FOR_MS = 100;
const LONGEST_TICK_MS = 200;
const TICKS_PER_STEP = 5;
/** An agent waits up to 5 s for an apply before it polls again. */
const TIME_BETWEEN_POLLS_MS = 6000;

interface WriterEvents {
  /** Redis may no longer have what was recorded: it was wiped, restarted or failed over. */
  loss: [];
  /** These nodes have polled from a process that is new. */
  restart: [nodeIds: string[]];
}

type Written = [generation: string, batch: string, restarted: string[]];

/**
 * Records polls in Redis, in batches. A full one goes at once, so that Redis and propagation work
 * on it while the gateway is still reading the rest of the fleet's polls.
 */
export class ReportWriter extends EventEmitter<WriterEvents> {
  readonly #recordPolls: RedisScript<Written>;
  readonly #gapCheck: GapCheck;
  readonly #tickMs: number;
  readonly #settings: Settings;
  #open: PollBatch | null = null;
  #lastWrite: Promise<void> = Promise.resolve();
  #waitingPolls = 0;
  #expected = { count: 0, atMs: 0 };
  #wasLastShared = false;
  #isRecording = false;
  #last: { generation: string; batch: number } | null = null;

  constructor(redis: Redis, settings: Settings) {
    super();
    this.#recordPolls = defineReportScript(redis, 'record-polls');
    this.#gapCheck = new GapCheck(redis);
    this.#settings = settings;
    this.#tickMs = Math.ceil(Math.min(LONGEST_TICK_MS, settings.timing.offlineAfterMs / 30));
    redis.on('ready', () => this.emit('loss'));
  }

  get isRecording(): boolean {
    return this.#isRecording;
  }

  /** Keeps the recording clock running for as long as this gateway could take a poll. */
  start(loops: Loops, canTakePolls: () => boolean): void {
    loops.start({ task: 'record polls', everyMs: this.#tickMs }, async () => {
      if (canTakePolls()) await this.#openBatch().recorded;
    });
  }

  /** Resolves once Redis has the poll. */
  record(nodeId: string, poll: PollRequest): Promise<void> {
    if (this.#waitingPolls >= MAX_WAITING_POLLS) throw unavailable('The gateway is overloaded.');
    const batch = this.#openBatch();
    batch.add(nodeId, poll);
    this.#waitingPolls += 1;
    const isLastExpected = this.#expected.count > 0 && --this.#expected.count === 0;
    if (isLastExpected || batch.isFull) this.#send(batch);
    return batch.recorded;
  }

  /** A node was sent a change and will soon confirm it. Once all such are back, no batch waits for more. */
  expectPoll(): void {
    const atMs = performance.now();
    const isNewRound = atMs - this.#expected.atMs > EXPECTED_FOR_MS;
    this.#expected = { atMs, count: isNewRound ? 1 : this.#expected.count + 1 };
  }

  #openBatch(): PollBatch {
    if (this.#open) return this.#open;
    const batch = new PollBatch();
    this.#open = batch;
    void this.#gather(batch).then(() => this.#send(batch));
    return batch;
  }

  #send(batch: PollBatch): void {
    if (this.#open !== batch) return;
    this.#open = null;
    this.#wasLastShared = batch.size > 1;
    const written = this.#write(batch);
    batch.settle(written);
    const end = (isRecording: boolean): void => {
      this.#isRecording = isRecording;
      this.#waitingPolls -= batch.size;
    };
    this.#lastWrite = written.then(
      () => end(true),
      () => end(false),
    );
  }

  get #isBurst(): boolean {
    return this.#wasLastShared || this.#expected.count > 0;
  }

  /** A round trip costs as much as dozens of polls, so in a burst a short wait pays for itself. */
  async #gather(batch: PollBatch): Promise<void> {
    await this.#lastWrite;
    await nextTurn();
    let sizeBefore = 0;
    while (this.#open === batch && this.#isBurst && batch.size > sizeBefore && batch.canWait) {
      sizeBefore = batch.size;
      await pause(QUIET_MS);
      // Timers run before sockets are read, and a poll that is waiting there counts.
      await nextTurn();
    }
  }

  async #write(batch: PollBatch): Promise<void> {
    const { timing, confirmationsKept } = this.#settings;
    const longestStepMs = this.#tickMs * TICKS_PER_STEP;
    await this.#gapCheck.run();
    const [generation, number, restarted] = await this.#recordPolls([
      randomUUID(),
      longestStepMs,
      confirmationsKept,
      REDIS_KEYS.reportChanged,
      timing.offlineAfterMs,
      timing.pollIntervalMs + TIME_BETWEEN_POLLS_MS,
      ...batch.toArguments(),
    ]);
    if (restarted.length > 0) this.emit('restart', restarted);

    const last = this.#last;
    this.#last = { generation, batch: Number(number) };
    const isRewound = last?.generation === generation && last.batch >= Number(number);
    if (isRewound) await this.#gapCheck.recordRewind();
    if (last && last.generation !== generation) this.emit('loss');
  }
}

import { hash, randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { PollRequest } from '@tidemark/contracts';
import type { Redis } from 'ioredis';
import type { Loops } from '../async/loops.ts';
import { unavailable } from '../http/problem.ts';
import type { Settings } from '../settings.ts';
import { REDIS_KEYS, REPORT_KEYS } from './keys.ts';
import { defineScript, type RedisScript } from './script.ts';
import type { StoredReport } from './stored.ts';

const POLLS_PER_BATCH = 500;
const MAX_WAITING_BATCHES = 200;
const GATHER_MS = 3;
const LONGEST_BEAT_MS = 200;
const BEATS_PER_STEP = 5;

class Batch {
  readonly values: (string | number)[] = [];
  readonly recorded: Promise<void>;
  size = 0;
  settle: (result: Promise<void>) => void = () => {};

  constructor() {
    this.recorded = new Promise((resolve) => {
      this.settle = resolve;
    });
  }
}

interface EncodedReport {
  stored: StoredReport;
  report: string;
  digest: string;
}

function isSameHealthyReport(a: StoredReport, b: StoredReport): boolean {
  const isHealthy = a.rejected.length + b.rejected.length === 0 && !a.error && !b.error;
  return isHealthy && a.applied === b.applied && a.agent_version === b.agent_version;
}

interface WriterEvents {
  /** Redis may no longer have what was recorded: it was wiped, restarted or failed over. */
  loss: [];
}

/** Records polls in Redis, as many in each round trip as have arrived since the last. */
export class ReportWriter extends EventEmitter<WriterEvents> {
  readonly #recordPolls: RedisScript<string>;
  readonly #recordOffer: RedisScript<number>;
  readonly #beatMs: number;
  readonly #confirmationsKept: number;
  readonly #waiting: Batch[] = [];
  #last: EncodedReport | null = null;
  #wasLastShared = false;
  #isFlushing = false;
  #isRecording = false;
  #epoch: string | null = null;

  constructor(redis: Redis, { timing, confirmationsKept }: Settings) {
    super();
    this.#recordPolls = defineScript(redis, 'record-polls', REPORT_KEYS);
    this.#recordOffer = defineScript(redis, 'record-offer', REPORT_KEYS);
    this.#beatMs = Math.ceil(Math.min(LONGEST_BEAT_MS, timing.offlineAfterMs / 30));
    this.#confirmationsKept = confirmationsKept;
    redis.on('ready', () => this.emit('loss'));
  }

  get isRecording(): boolean {
    return this.#isRecording;
  }

  /** Keeps the recording clock running for as long as this gateway could take a poll. */
  start(loops: Loops, canTakePolls: () => boolean): void {
    loops.start({ task: 'record polls', everyMs: this.#beatMs }, async () => {
      if (canTakePolls()) await this.#openBatch().recorded;
    });
  }

  /** Resolves once Redis has the poll. */
  record(
    nodeId: string,
    poll: PollRequest,
    revisions: { applied: number; after: number },
  ): Promise<void> {
    const { report, digest } = this.#encode(poll);
    const batch = this.#openBatch();
    batch.values.push(
      nodeId,
      poll.boot_id ?? '',
      poll.seq ?? '',
      revisions.applied,
      revisions.after,
      digest,
      report,
    );
    batch.size += 1;
    return batch.recorded;
  }

  async recordOffer(nodeId: string, revision: number): Promise<void> {
    const isRecorded = await this.#recordOffer([nodeId, revision]);
    if (!isRecorded) throw unavailable('The report was lost; poll again.');
  }

  #encode(poll: PollRequest): EncodedReport {
    const stored: StoredReport = {
      applied: poll.applied ?? '',
      rejected: poll.rejected ?? [],
      error: poll.error || null,
      agent_version: poll.agent_version ?? null,
    };
    // Most of a fleet says the same thing.
    if (this.#last && isSameHealthyReport(this.#last.stored, stored)) return this.#last;
    const report = JSON.stringify(stored);
    this.#last = { stored, report, digest: hash('sha1', report, 'base64url') };
    return this.#last;
  }

  #openBatch(): Batch {
    const last = this.#waiting.at(-1);
    if (last && last.size < POLLS_PER_BATCH) return last;
    if (this.#waiting.length >= MAX_WAITING_BATCHES)
      throw unavailable('The gateway is overloaded.');

    const batch = new Batch();
    this.#waiting.push(batch);
    if (!this.#isFlushing) {
      this.#isFlushing = true;
      void this.#flush();
    }
    return batch;
  }

  async #flush(): Promise<void> {
    while (this.#waiting.length > 0) {
      // A round trip costs as much as a dozen polls, so in a rush a short wait pays for itself.
      await (this.#wasLastShared && this.#waiting.length === 1 ? sleep(GATHER_MS) : nextTurn());
      const batch = this.#waiting.shift() as Batch;
      this.#wasLastShared = batch.size > 1;
      const written = this.#write(batch);
      batch.settle(written);
      this.#isRecording = await written.then(
        () => true,
        () => false,
      );
    }
    this.#isFlushing = false;
  }

  async #write({ values }: Batch): Promise<void> {
    const longestStepMs = this.#beatMs * BEATS_PER_STEP;
    const header = [randomUUID(), longestStepMs, this.#confirmationsKept, REDIS_KEYS.reportChanged];
    const epoch = await this.#recordPolls([...header, ...values]);
    if (this.#epoch !== null && epoch !== this.#epoch) this.emit('loss');
    this.#epoch = epoch;
  }
}

import type { Redis } from 'ioredis';
import { defineReportScript, type RedisScript } from './script.ts';

/**
 * A Redis that was restarted, failed over or restored may lack the last writes. The first replica
 * to notice records a gap, so that all replicas agree on which reports can prove an absence.
 */
export class GapCheck {
  readonly #recordGap: RedisScript<null>;
  #connection = 0;
  #checkedConnection: number | null = null;
  #isRewound = false;

  constructor(redis: Redis) {
    this.#recordGap = defineReportScript(redis, 'record-gap');
    redis.on('close', () => {
      this.#connection += 1;
    });
  }

  /** Call it before each use of the reports. It costs a round trip only on a new connection. */
  async run(): Promise<void> {
    const connection = this.#connection;
    if (connection === this.#checkedConnection && !this.#isRewound) return;
    await this.#recordGap([Number(this.#isRewound)]);
    this.#checkedConnection = connection;
    this.#isRewound = false;
  }

  /** For a counter that has fallen: data can be restored without a restart. */
  recordRewind(): Promise<void> {
    this.#isRewound = true;
    return this.run();
  }
}

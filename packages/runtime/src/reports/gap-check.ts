import type { Redis } from 'ioredis';
import { defineReportScript, type RedisScript } from './script.ts';

/**
 * A Redis that was restarted, failed over or put back may lack the last writes. Whoever meets it
 * first records that, so that all replicas agree on which reports can prove an absence.
 */
export class GapCheck {
  readonly #noteGap: RedisScript<null>;
  #connection = 0;
  #checkedConnection: number | null = null;
  #hasGoneBack = false;

  constructor(redis: Redis) {
    this.#noteGap = defineReportScript(redis, 'note-gap');
    redis.on('close', () => {
      this.#connection += 1;
    });
  }

  /** Call it before each use of the reports. It costs a round trip only on a new connection. */
  async run(): Promise<void> {
    const connection = this.#connection;
    if (connection === this.#checkedConnection && !this.#hasGoneBack) return;
    await this.#noteGap([Number(this.#hasGoneBack)]);
    this.#checkedConnection = connection;
    this.#hasGoneBack = false;
  }

  /** For a counter that has fallen: data can be put back without a restart. */
  noteGoneBack(): Promise<void> {
    this.#hasGoneBack = true;
    return this.run();
  }
}

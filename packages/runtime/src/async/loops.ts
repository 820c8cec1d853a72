import { setMaxListeners } from 'node:events';
import { backoffMs, pause } from '@tidemark/timing';
import type { Logger } from '../logger.ts';
import { Outage } from './outage.ts';
import { Wakeup } from './wakeup.ts';

const FIRST_RETRY_DELAY_MS = 50;
const LONGEST_RETRY_DELAY_MS = 500;
// The first few are normal while services start in any order.
const FAILURES_WORTH_LOGGING = 4;

export interface LoopOptions {
  /** What it does, to complete "cannot …" in the log. */
  task: string;
  everyMs: number;
  /** Only shortens the wait: a loop is correct without it. */
  wakeup?: Wakeup;
}

/** A service's background loops, which all stop together. */
export class Loops {
  readonly #stopping = new AbortController();
  readonly #running: Promise<void>[] = [];
  readonly logger: Logger;

  constructor(logger: Logger) {
    this.logger = logger;
    setMaxListeners(0, this.#stopping.signal);
  }

  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  /** Runs `step` now and then again and again. Each cause of failure is logged once a minute. */
  start(options: LoopOptions, step: (signal: AbortSignal) => Promise<void>): void {
    this.#running.push(this.#repeat(options, step));
  }

  /** Interrupts sleeps and awaits the steps under way. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#running);
  }

  async #repeat(options: LoopOptions, step: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { task, everyMs, wakeup = new Wakeup() } = options;
    const { signal } = this;
    const outage = new Outage();
    let failures = 0;
    while (!signal.aborted) {
      try {
        await step(signal);
        if (failures >= FAILURES_WORTH_LOGGING) this.logger.info(`can ${task} again`);
        failures = 0;
        outage.end();
        await wakeup.sleep(everyMs, signal);
      } catch (error) {
        failures += 1;
        if (failures >= FAILURES_WORTH_LOGGING && outage.isNewCause(error))
          this.logger.warn({ err: error }, `cannot ${task}`);
        await pause(backoffMs(failures, FIRST_RETRY_DELAY_MS, LONGEST_RETRY_DELAY_MS), signal);
      }
    }
  }
}

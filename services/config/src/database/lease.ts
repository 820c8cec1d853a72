import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { LoopOptions, Loops } from '@tidemark/runtime';
import { pause } from '@tidemark/timing';
import type { Queries } from './database.ts';

const LEASE_END = "now() + interval '5 seconds'";
const RENEW_EVERY_MS = 500;

export class LeaseLost extends Error {}

/** One replica's time as the holder. */
export interface Term {
  holder: string;
  /** Aborts when the lease is lost, or the service stops. */
  signal: AbortSignal;
}

/** For a statement whose value $1 is a term's holder. No other replica can take over until it commits. */
export const HAS_LEASE = 'EXISTS (SELECT FROM lease WHERE holder = $1 FOR KEY SHARE)';

function newTerm(): AbortController {
  const ending = new AbortController();
  setMaxListeners(0, ending.signal);
  return ending;
}

/** Config's background work runs on the replica that holds this, unless it tidies up after a replica's own changes. */
export class Lease {
  readonly #database: Queries;
  readonly #loops: Loops;
  #holder = randomUUID();
  #ending: AbortController | null = null;

  constructor(database: Queries, loops: Loops) {
    this.#database = database;
    this.#loops = loops;
  }

  start(): void {
    this.#loops.signal.addEventListener('abort', () => this.#ending?.abort());
    this.#loops.start({ task: 'hold the lease', everyMs: RENEW_EVERY_MS }, () => this.#hold());
  }

  /** Starts a loop that runs only during this replica's terms. */
  run(options: LoopOptions, step: (term: Term) => Promise<void>): void {
    this.#loops.start(options, async (stopping) => {
      while (!this.#ending && !stopping.aborted) await pause(RENEW_EVERY_MS / 5, stopping);
      if (this.#ending && !stopping.aborted)
        await step({ holder: this.#holder, signal: this.#ending.signal });
    });
  }

  /** After the loops have stopped: lets another replica take over at once. */
  async resign(): Promise<void> {
    if (!this.#ending) return;
    await this.#database
      .rows('DELETE FROM lease WHERE holder = $1', [this.#holder])
      .catch(() => {});
  }

  async #hold(): Promise<void> {
    const held = await this.#database.rows(
      `WITH renewed AS (UPDATE lease SET until = ${LEASE_END} WHERE holder = $1 RETURNING 1),
       taken AS (
         INSERT INTO lease (holder, until)
         SELECT $1, ${LEASE_END} WHERE NOT EXISTS (SELECT FROM lease WHERE holder = $1 OR until > now())
         ON CONFLICT (is_only) DO UPDATE SET holder = $1, until = excluded.until WHERE lease.until <= now()
         RETURNING 1)
       TABLE renewed UNION ALL TABLE taken`,
      [this.#holder],
    );
    if (held.length > 0) this.#ending ??= newTerm();
    else if (this.#ending) {
      this.#ending.abort();
      this.#ending = null;
      // So that work left over from this term cannot pass for that of a later one.
      this.#holder = randomUUID();
    }
  }
}

import { pause } from '@tidemark/timing';
import type { Queries } from '../database/database.ts';

const RECHECK_MS = 100;

/** Config has no feed of other replicas' writes. So it asks, once for all of its held requests. */
export class FinishWatch {
  readonly #database: Queries;
  /** The rollout's id for each waiter, whose controller aborts when that is finished. */
  readonly #waiters = new Map<AbortController, string>();
  #isAsking = false;

  constructor(database: Queries) {
    this.#database = database;
  }

  /** Resolves when the rollout is finished or gone, the time is up, or the signal aborts. */
  async wait(rolloutId: string, timeoutMs: number, signal: AbortSignal): Promise<void> {
    const waiter = new AbortController();
    this.#waiters.set(waiter, rolloutId);
    if (!this.#isAsking) void this.#askWhileWaitedFor();
    await pause(timeoutMs, signal, waiter.signal);
    this.#waiters.delete(waiter);
  }

  async #askWhileWaitedFor(): Promise<void> {
    this.#isAsking = true;
    while (this.#waiters.size > 0) {
      const asked = [...this.#waiters];
      const sql = 'SELECT id FROM rollouts WHERE id = ANY($1) AND finished_at IS NULL';
      // After a failure every waiter reads its rollout, and so reports the failure itself.
      const rows = await this.#database
        .rows<{ id: string }>(sql, [asked.map(([, id]) => id)])
        .catch(() => []);
      const unfinished = new Set(rows.map(({ id }) => id));
      for (const [waiter, id] of asked) if (!unfinished.has(id)) waiter.abort();
      await pause(RECHECK_MS);
    }
    this.#isAsking = false;
  }
}

import { setTimeout as sleep } from 'node:timers/promises';

export const TICK_MS = 1000;
const CHANGES_IN_A_BURST = 10;

/**
 * Keeps a burst of changes from turning the fleet's polls into a tight loop. Nodes that are already
 * behind again wait for the next tick, and then share one answer with every change since.
 */
export class Pacing {
  /** When each pool's last few changes came, oldest first. */
  readonly #changesAtMs = new Map<string, number[]>();
  #tick: Promise<void> | null = null;

  countChange(pools: readonly string[]): void {
    for (const pool of pools) {
      const times = [...(this.#changesAtMs.get(pool) ?? []), performance.now()];
      this.#changesAtMs.set(pool, times.slice(-CHANGES_IN_A_BURST));
    }
  }

  isInBurst(pool: string): boolean {
    const firstMs = this.#changesAtMs.get(pool)?.at(-CHANGES_IN_A_BURST);
    return firstMs !== undefined && performance.now() - firstMs < TICK_MS;
  }

  nextTick(): Promise<void> {
    this.#tick ??= sleep(TICK_MS).then(() => {
      this.#tick = null;
    });
    return this.#tick;
  }
}

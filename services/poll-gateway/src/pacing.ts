import { setTimeout as sleep } from 'node:timers/promises';

export const BEAT_MS = 1000;
const CHANGES_IN_A_RUSH = 10;

/**
 * Keeps a rush of changes from turning the fleet's polls into a tight loop. Nodes that it has
 * outrun wait together for the next beat, and then share one answer with all that has gathered.
 */
export class Pacing {
  /** When each pool's last few changes came, oldest first. */
  readonly #changesAtMs = new Map<string, number[]>();
  #beat: Promise<void> | null = null;

  noteChange(pools: readonly string[]): void {
    for (const pool of pools) {
      const times = [...(this.#changesAtMs.get(pool) ?? []), performance.now()];
      this.#changesAtMs.set(pool, times.slice(-CHANGES_IN_A_RUSH));
    }
  }

  isInRush(pool: string): boolean {
    const firstMs = this.#changesAtMs.get(pool)?.at(-CHANGES_IN_A_RUSH);
    return firstMs !== undefined && performance.now() - firstMs < BEAT_MS;
  }

  nextBeat(): Promise<void> {
    this.#beat ??= sleep(BEAT_MS).then(() => {
      this.#beat = null;
    });
    return this.#beat;
  }
}

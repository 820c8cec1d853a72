import type { ZoneEntry } from '@tidemark/core';
import { pause } from '@tidemark/timing';
import { LRUCache } from 'lru-cache';

export const TICK_MS = 1000;
const CHANGES_IN_A_BURST = 10;
const ORGS_TRACKED = 1000;

type Change = Pick<ZoneEntry, 'orgId' | 'revision' | 'pools'>;

class RecentChanges {
  #timesMs: number[] = [];

  get isBurst(): boolean {
    const firstMs = this.#timesMs.at(-CHANGES_IN_A_BURST);
    return firstMs !== undefined && performance.now() - firstMs < TICK_MS;
  }

  add(): void {
    this.#timesMs = [...this.#timesMs, performance.now()].slice(-CHANGES_IN_A_BURST);
  }
}

class PoolPacing {
  readonly #all = new RecentChanges();
  readonly #byOrg = new LRUCache<string, RecentChanges>({ max: ORGS_TRACKED });
  readonly #urgent = new RecentChanges();
  #urgentRevision = 0;
  #tick: { ended: Promise<void>; early: AbortController } | null = null;

  countChange({ orgId, revision }: Change): void {
    const own = this.#byOrg.get(orgId) ?? new RecentChanges();
    this.#byOrg.set(orgId, own);
    own.add();
    this.#all.add();
    if (own.isBurst || this.#urgent.isBurst) return;
    this.#urgent.add();
    this.#urgentRevision = revision;
    this.#tick?.early.abort('urgent');
  }

  holdsBack(revision: number): boolean {
    return this.#all.isBurst && revision >= this.#urgentRevision;
  }

  nextTick(): Promise<void> {
    if (!this.#tick) {
      const early = new AbortController();
      const ended = pause(TICK_MS, early.signal).then(() => {
        this.#tick = null;
      });
      this.#tick = { ended, early };
    }
    return this.#tick.ended;
  }
}

/**
 * Keeps a burst of changes from turning the fleet's polls into a tight loop. Nodes that are already
 * behind again wait for the next tick, and then share one answer with every change since. A change
 * by an organisation that is in no burst of its own ends the wait, up to ten times a second.
 */
export class Pacing {
  readonly #pools = new Map<string, PoolPacing>();

  countChange(entry: Change): void {
    for (const pool of entry.pools) this.of(pool).countChange(entry);
  }

  of(pool: string): PoolPacing {
    const pacing = this.#pools.get(pool) ?? new PoolPacing();
    this.#pools.set(pool, pacing);
    return pacing;
  }
}

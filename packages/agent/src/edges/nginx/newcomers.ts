import { LRUCache } from 'lru-cache';

/** Half the default bake, so that one new visitor whom the change refuses is still seen in the first wave. */
const NEW_FOR_MS = 15_000;
/** One fewer than it takes to fail the traffic gate. */
const REFUSALS_OF_NEWCOMER = 4;
const MOST_VISITORS = 100;

interface Visitor {
  sinceMs: number;
  /** The rollout during which it first came, if any. */
  rolloutId: string | undefined;
  refusals: number;
  uncounted: number;
}

/**
 * One zone's recent visitors on one node. A scanner is an address that arrives during the rollout, is
 * refused again and again, and leaves. A bad change refuses many addresses, or one that stays.
 */
export class Newcomers {
  readonly #visitors = new LRUCache<string, Visitor>({ max: MOST_VISITORS });

  /** How many requests this one counts as: none for what may be a scan, and more if that proves wrong. */
  weigh(address: string, isRefused: boolean, rolloutId: string | undefined, nowMs: number): number {
    const known = this.#visitors.get(address);
    const visitor = known ?? { sinceMs: nowMs, rolloutId, refusals: 0, uncounted: 0 };
    if (!known) this.#visitors.set(address, visitor);
    if (!isRefused || !rolloutId || visitor.rolloutId !== rolloutId) return 1;

    visitor.refusals += 1;
    visitor.uncounted += 1;
    const isNew = nowMs - visitor.sinceMs < NEW_FOR_MS;
    if (isNew && visitor.refusals > REFUSALS_OF_NEWCOMER) return 0;
    const weight = visitor.uncounted;
    visitor.uncounted = 0;
    return weight;
  }
}

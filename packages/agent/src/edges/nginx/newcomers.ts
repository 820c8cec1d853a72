import type { TrafficCounts } from '@tidemark/contracts';
import { sumOf } from '@tidemark/core';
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
  /** The refusals that have not been counted, all from one side of the trial. */
  held?: { isTrial: boolean; counts: TrafficCounts };
}

export interface Visit {
  address: string;
  rolloutId: string | undefined;
  isTrial: boolean;
  atMs: number;
}

/**
 * One zone's recent visitors on one node. A scanner is an address that arrives during the rollout, is
 * refused again and again, and leaves. A bad change refuses many addresses, or one that stays.
 */
export class Newcomers {
  readonly #visitors = new LRUCache<string, Visitor>({ max: MOST_VISITORS });

  /** What to count for one request: nothing for what may be a scan, and all of that once it proves to be none. */
  count(
    { address, rolloutId, isTrial, atMs }: Visit,
    request: TrafficCounts,
  ): TrafficCounts | null {
    const known = this.#visitors.get(address);
    const visitor = known ?? { sinceMs: atMs, rolloutId, refusals: 0 };
    if (!known) this.#visitors.set(address, visitor);
    const isRefused = request.blocked > 0 || Boolean(request.refused);
    if (!isRefused || !rolloutId || visitor.rolloutId !== rolloutId) return request;

    const { held } = visitor;
    const counts = held?.isTrial === isTrial ? sumOf([held.counts, request]) : request;
    visitor.refusals += 1;
    const mayBeScan =
      atMs - visitor.sinceMs < NEW_FOR_MS && visitor.refusals > REFUSALS_OF_NEWCOMER;
    visitor.held = mayBeScan ? { isTrial, counts } : undefined;
    return mayBeScan ? null : counts;
  }
}

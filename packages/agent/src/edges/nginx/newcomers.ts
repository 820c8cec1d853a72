/** Half the default bake, so that one new visitor whom the change refuses is still seen in the first wave. */
const NEW_FOR_MS = 15_000;
/** Fewer than it takes to fail the traffic gate. */
const REFUSALS_OF_NEWCOMER = 2;
const MOST_VISITORS = 100;

interface Visitor {
  sinceMs: number;
  /** The rollout during which it first came, if any. */
  rolloutId: string | undefined;
  refusals: number;
}

/**
 * One zone's recent visitors on one node. A scanner is an address that arrives during the rollout and
 * is refused again and again, while a bad change refuses many addresses, or one that came before.
 */
export class Newcomers {
  /** By address, the most recent last. */
  readonly #visitors = new Map<string, Visitor>();

  /** False for a refusal that says more about the visitor than about the zone. */
  shouldCount(
    address: string,
    isRefused: boolean,
    rolloutId: string | undefined,
    nowMs: number,
  ): boolean {
    const visitor = this.#visitors.get(address) ?? { sinceMs: nowMs, rolloutId, refusals: 0 };
    this.#visitors.delete(address);
    this.#visitors.set(address, visitor);
    const [oldest = ''] = this.#visitors.keys();
    if (this.#visitors.size > MOST_VISITORS) this.#visitors.delete(oldest);

    const isNew = visitor.rolloutId === rolloutId && nowMs - visitor.sinceMs < NEW_FOR_MS;
    if (!isRefused || !isNew) return true;
    visitor.refusals += 1;
    return visitor.refusals <= REFUSALS_OF_NEWCOMER;
  }
}

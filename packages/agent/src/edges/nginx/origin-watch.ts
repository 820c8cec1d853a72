import { isDeepStrictEqual } from 'node:util';
import { RoundRobin } from '../round-robin.ts';
import type { Origins, PinnedOrigin } from './origins.ts';
import { pinnedOriginsOf, type Site, type Sites } from './sites.ts';

const DRIFT_CHECKS_PER_REFRESH = 5;
const LOOKUPS_PER_REFRESH = 100;
const SHORTEST_MOVE_GAP_MS = 30_000;

/** Resolves the sites' origins again, a few at a time, to find those whose addresses changed. */
export class OriginWatch {
  readonly #origins: Origins;
  readonly #roundRobin: RoundRobin<Site | null>;
  readonly #moved = new Map<string, PinnedOrigin[]>();
  #driftChecks = 0;
  #refreshing = false;
  #takenAtMs = -Infinity;

  constructor(sites: Sites, origins: Origins) {
    this.#origins = origins;
    this.#roundRobin = new RoundRobin(sites);
  }

  /** By zone. Empty for a while after a change, so a flapping name cannot force many reloads. */
  takeMoved(): Map<string, PinnedOrigin[]> {
    const isDue = performance.now() - this.#takenAtMs > SHORTEST_MOVE_GAP_MS;
    if (!isDue || this.#moved.size === 0) return new Map();
    this.#takenAtMs = performance.now();
    const moved = new Map(this.#moved);
    this.#moved.clear();
    return moved;
  }

  /** Works in the background: a tenant's slow name server must not hold up the agent. */
  lookUpSome(): void {
    this.#driftChecks += 1;
    if (this.#refreshing || this.#driftChecks % DRIFT_CHECKS_PER_REFRESH !== 0) return;
    this.#refreshing = true;
    const lookups = [...this.#roundRobin.take(LOOKUPS_PER_REFRESH)].flatMap(([name, site]) =>
      pinnedOriginsOf(site).map((pinned) => this.#refresh(name, pinned)),
    );
    // An origin that no longer resolves, or no longer to an allowed address, keeps the old ones.
    void Promise.allSettled(lookups).then(() => {
      this.#refreshing = false;
    });
  }

  async #refresh(zone: string, pinned: PinnedOrigin): Promise<void> {
    await this.#origins.lookUp(pinned.url);
    const origin = this.#origins.pin(pinned.url);
    if (isDeepStrictEqual(origin, pinned)) return;
    const others = (this.#moved.get(zone) ?? []).filter(({ url }) => url !== origin.url);
    this.#moved.set(zone, [...others, origin]);
  }
}

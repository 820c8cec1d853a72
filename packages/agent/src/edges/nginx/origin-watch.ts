import { isDeepStrictEqual } from 'node:util';
import { Rotation } from '../rotation.ts';
import type { Origins, PinnedOrigin } from './origins.ts';
import type { Site, Sites } from './sites.ts';

const AUDITS_PER_REFRESH = 5;
const LOOKUPS_PER_REFRESH = 100;
const SHORTEST_MOVE_GAP_MS = 30_000;

/** Looks the sites' origins up again, a share at a time, and notes those whose addresses moved. */
export class OriginWatch {
  readonly #origins: Origins;
  readonly #rotation: Rotation<Site | null>;
  readonly #moved = new Map<string, PinnedOrigin>();
  #audits = 0;
  #refreshing = false;
  #takenAtMs = -Infinity;

  constructor(sites: Sites, origins: Origins) {
    this.#origins = origins;
    this.#rotation = new Rotation(sites);
  }

  /** By zone. Empty for a while after each move: a fickle name must not keep nginx reloading. */
  takeMoved(): Map<string, PinnedOrigin> {
    const isDue = performance.now() - this.#takenAtMs > SHORTEST_MOVE_GAP_MS;
    if (!isDue || this.#moved.size === 0) return new Map();
    this.#takenAtMs = performance.now();
    const moved = new Map(this.#moved);
    this.#moved.clear();
    return moved;
  }

  /** Works in the background: a tenant's slow name server must not hold up the agent. */
  lookUpSome(): void {
    this.#audits += 1;
    if (this.#refreshing || this.#audits % AUDITS_PER_REFRESH !== 0) return;
    this.#refreshing = true;
    const lookups = [...this.#rotation.take(LOOKUPS_PER_REFRESH)].map(async ([name, site]) => {
      if (site === null) return;
      const origin = await this.#origins.pin(site.origin.url);
      if (!isDeepStrictEqual(origin, site.origin)) this.#moved.set(name, origin);
    });
    // An origin that no longer resolves, or no longer to an allowed address, keeps the old ones.
    void Promise.allSettled(lookups).then(() => {
      this.#refreshing = false;
    });
  }
}

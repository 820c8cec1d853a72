import type { ZoneVersion } from '@tidemark/core';
import type { ConfigClient } from '@tidemark/runtime';
import { BodyCache } from './body-cache.ts';

const WHOLE_CACHE_BYTES = 192 * 1024 * 1024;
const DELTA_CACHE_BYTES = 16 * 1024 * 1024;

export interface PageBodies {
  whole: Buffer[];
  deltas: Buffer[];
}

/** A page's zones as JSON: each as a delta if config can make one, and otherwise whole. */
export class ZoneBodies {
  readonly #whole: BodyCache;
  readonly #deltas: BodyCache;

  constructor(config: ConfigClient) {
    this.#whole = new BodyCache((zones) => config.bodies(zones), WHOLE_CACHE_BYTES);
    this.#deltas = new BodyCache((zones) => config.deltas(zones), DELTA_CACHE_BYTES);
  }

  /** Null when config no longer has one of the versions. */
  async of(zones: readonly ZoneVersion[]): Promise<PageBodies | null> {
    const based = zones.filter(({ base }) => base);
    // A 0.1.0 config service does not answer this at all.
    const deltas = await this.#deltas.of(based).catch(() => based.map(() => null));
    const covered = new Set(based.filter((_zone, place) => deltas[place]));
    const rest = zones.filter((zone) => !covered.has(zone));
    const whole = await this.#whole.of(rest.map((zone) => ({ ...zone, base: undefined })));
    if (!whole.every((body) => body !== null)) return null;
    return { whole, deltas: deltas.filter((delta) => delta !== null) };
  }

  forget(zoneId: string): void {
    this.#whole.forget(zoneId);
  }
}

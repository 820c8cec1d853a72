import type { ZoneVersion } from '@tidemark/core';
import type { ConfigClient } from '@tidemark/runtime';
import { BodyCache } from './body-cache.ts';

const WHOLE_CACHE_BYTES = 192 * 1024 * 1024;
const DELTA_CACHE_BYTES = 16 * 1024 * 1024;

export interface PageBodies {
  whole: Buffer[];
  deltas: Buffer[];
}

function isPresent(body: Buffer | null): body is Buffer {
  return body !== null;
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
    const deltas: (Buffer | null)[] = await this.#deltas.of(based).catch(() => []);
    const covered = new Set(based.filter((_zone, place) => deltas[place]));
    const rest = zones.filter((zone) => !covered.has(zone));
    const whole = await this.#whole.of(rest.map((zone) => ({ ...zone, base: undefined })));
    return whole.every(isPresent) ? { whole, deltas: deltas.filter(isPresent) } : null;
  }

  forget(zoneId: string): void {
    this.#whole.forget(zoneId);
  }
}

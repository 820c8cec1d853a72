import { bodyKeyOf, type ZoneVersion } from '@tidemark/core';
import type { ConfigClient } from '@tidemark/runtime';
import { LRUCache } from 'lru-cache';

const CACHE_BYTES = 192 * 1024 * 1024;
const BYTES_PER_ENTRY = 200;

interface Kept {
  key: string;
  body: Buffer;
}

function slotOf({ id, rollout }: ZoneVersion): string {
  return rollout ? `${id} ${rollout.wave}` : id;
}

/**
 * Zone bodies as JSON, fetched once however many nodes want them. One is kept for each zone, and
 * one for each wave of its rollout. A version number is no key: a restore gives it to other content.
 */
export class ZoneBodies {
  readonly #config: ConfigClient;
  readonly #fetching = new Map<string, Promise<Buffer | null>>();
  readonly #cache = new LRUCache<string, Kept>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ body }) => body.length + BYTES_PER_ENTRY,
  });

  constructor(config: ConfigClient) {
    this.#config = config;
  }

  /** Null when config no longer has one of the versions. */
  async of(zones: readonly ZoneVersion[]): Promise<Buffer[] | null> {
    const cached = zones.map((zone) => this.#cached(zone) ?? this.#fetching.get(bodyKeyOf(zone)));
    this.#fetch(zones.filter((_zone, place) => cached[place] === undefined));
    const bodies = await Promise.all(
      zones.map((zone, place) => cached[place] ?? this.#fetching.get(bodyKeyOf(zone))),
    );
    return bodies.every(Buffer.isBuffer) ? bodies : null;
  }

  /** Ignores a failure: the polls that need the zone fetch it again, and report their own. */
  prefetch(zone: ZoneVersion): void {
    this.of([zone]).catch(() => {});
  }

  forget(zoneId: string): void {
    this.#cache.delete(zoneId);
  }

  #cached(zone: ZoneVersion): Buffer | undefined {
    const kept = this.#cache.get(slotOf(zone));
    return kept?.key === bodyKeyOf(zone) ? kept.body : undefined;
  }

  #fetch(zones: ZoneVersion[]): void {
    if (zones.length === 0) return;
    const batch = this.#config.bodies(zones);
    zones.forEach((zone, place) => {
      this.#fetching.set(bodyKeyOf(zone), this.#keep(zone, batch, place));
    });
  }

  async #keep(
    zone: ZoneVersion,
    batch: Promise<(Buffer | null)[]>,
    place: number,
  ): Promise<Buffer | null> {
    const key = bodyKeyOf(zone);
    try {
      const body = (await batch)[place] ?? null;
      if (body) this.#cache.set(slotOf(zone), { key, body });
      return body;
    } finally {
      this.#fetching.delete(key);
    }
  }
}

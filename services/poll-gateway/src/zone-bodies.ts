import type { ZoneVersion } from '@tidemark/core';
import type { ConfigClient } from '@tidemark/runtime';
import { LRUCache } from 'lru-cache';

const CACHE_BYTES = 192 * 1024 * 1024;
const BYTES_PER_ENTRY = 200;

interface Kept {
  mark: string;
  body: Buffer;
}

/**
 * Zone bodies as JSON, fetched once however many nodes want them. One is kept for each zone, and
 * identified by its version's mark, since a restore can give its version number to other content.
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
    const cached = zones.map((zone) => this.#cached(zone) ?? this.#fetching.get(zone.mark));
    this.#fetch(zones.filter((_zone, place) => cached[place] === undefined));
    const bodies = await Promise.all(
      zones.map(({ mark }, place) => cached[place] ?? this.#fetching.get(mark)),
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

  #cached({ id, mark }: ZoneVersion): Buffer | undefined {
    const kept = this.#cache.get(id);
    return kept?.mark === mark ? kept.body : undefined;
  }

  #fetch(zones: ZoneVersion[]): void {
    if (zones.length === 0) return;
    const batch = this.#config.bodies(zones);
    zones.forEach((zone, place) => {
      this.#fetching.set(zone.mark, this.#keep(zone, batch, place));
    });
  }

  async #keep(
    { id, mark }: ZoneVersion,
    batch: Promise<(Buffer | null)[]>,
    place: number,
  ): Promise<Buffer | null> {
    try {
      const body = (await batch)[place] ?? null;
      if (body) this.#cache.set(id, { mark, body });
      return body;
    } finally {
      this.#fetching.delete(mark);
    }
  }
}

import type { ZoneEntry } from '@tidemark/core';
import type { ConfigClient } from '@tidemark/runtime';
import { LRUCache } from 'lru-cache';

const CACHE_BYTES = 192 * 1024 * 1024;
const BYTES_PER_ENTRY = 200;

/**
 * Zone bodies as JSON, fetched once however many nodes want them. They are keyed by the mark of
 * their log entry, since a restore can give the same version number to other content.
 */
export class ZoneBodies {
  readonly #config: ConfigClient;
  readonly #fetching = new Map<string, Promise<Buffer | null>>();
  readonly #cache = new LRUCache<string, Buffer>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (body) => body.length + BYTES_PER_ENTRY,
  });

  constructor(config: ConfigClient) {
    this.#config = config;
  }

  /** Null when config no longer has one of the versions. */
  async of(zones: readonly ZoneEntry[]): Promise<Buffer[] | null> {
    const held = zones.map(({ mark }) => this.#cache.get(mark) ?? this.#fetching.get(mark));
    this.#fetch(zones.filter((_zone, place) => held[place] === undefined));
    const bodies = await Promise.all(
      zones.map(({ mark }, place) => held[place] ?? this.#fetching.get(mark)),
    );
    return bodies.every(Buffer.isBuffer) ? bodies : null;
  }

  #fetch(zones: ZoneEntry[]): void {
    if (zones.length === 0) return;
    const batch = this.#config.bodies(zones);
    zones.forEach(({ mark }, place) => {
      this.#fetching.set(mark, this.#keep(mark, batch, place));
    });
  }

  async #keep(
    mark: string,
    batch: Promise<(Buffer | null)[]>,
    place: number,
  ): Promise<Buffer | null> {
    try {
      const body = (await batch)[place] ?? null;
      if (body) this.#cache.set(mark, body);
      return body;
    } finally {
      this.#fetching.delete(mark);
    }
  }
}

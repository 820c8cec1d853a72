import { bodyKeyOf, type ZoneVersion } from '@tidemark/core';
import { LRUCache } from 'lru-cache';

const BYTES_PER_ENTRY = 200;

type Fetch = (zones: ZoneVersion[]) => Promise<(Buffer | null)[]>;

interface Kept {
  key: string;
  body: Buffer;
}

function slotOf({ id, rollout, base }: ZoneVersion): string {
  const slot = rollout ? `${id} ${rollout.wave}` : id;
  return base ? `${slot} from ${bodyKeyOf(base)}` : slot;
}

/**
 * Bodies as JSON, fetched once however many nodes want them. One is kept for each zone, wave of its
 * rollout and base. A version number is no key: a restore gives it to other content.
 */
export class BodyCache {
  readonly #fetchBatch: Fetch;
  readonly #fetching = new Map<string, Promise<Buffer | null>>();
  readonly #cache: LRUCache<string, Kept>;

  constructor(fetchBatch: Fetch, maxBytes: number) {
    this.#fetchBatch = fetchBatch;
    this.#cache = new LRUCache({
      maxSize: maxBytes,
      sizeCalculation: ({ body }) => body.length + BYTES_PER_ENTRY,
    });
  }

  /** In the same order, with null for each that config does not give. */
  of(zones: readonly ZoneVersion[]): Promise<(Buffer | null)[]> {
    const cached = zones.map((zone) => this.#cached(zone) ?? this.#fetching.get(bodyKeyOf(zone)));
    this.#fetch(zones.filter((_zone, place) => cached[place] === undefined));
    return Promise.all(
      zones.map((zone, place) => cached[place] ?? this.#fetching.get(bodyKeyOf(zone)) ?? null),
    );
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
    const batch = this.#fetchBatch(zones);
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

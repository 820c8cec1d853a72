import { countLeading } from '../sorted.ts';
import type { SerialEntry, ZoneEntry } from './entry.ts';
import { EntryList } from './entry-list.ts';

/** The SOA serials that were raised between versions, by zone and by pool. */
export class SerialIndex {
  /** Oldest first: each zone's entry at the compacted revision, then those after it. */
  readonly #byZone = new Map<string, SerialEntry[]>();
  readonly #byPool = new Map<string, EntryList<SerialEntry>>();
  readonly #isInWindow: (entry: SerialEntry) => boolean;

  constructor(isInWindow: (entry: SerialEntry) => boolean) {
    this.#isInWindow = isInWindow;
  }

  apply(entry: SerialEntry): void {
    const earlier = this.#byZone.get(entry.zoneId) ?? [];
    const compacted = countLeading(earlier, (kept) => !this.#isInWindow(kept));
    this.#byZone.set(entry.zoneId, [...earlier.slice(Math.max(0, compacted - 1)), entry]);
    for (const pool of entry.pools) this.raisedIn(pool).append(entry);
  }

  forget(zoneId: string): void {
    this.#byZone.delete(zoneId);
  }

  /** The serial of this version at that revision. One made by 0.1.0 has its time as its serial. */
  serialAt(zone: ZoneEntry, revision: number): number {
    const raised = this.#byZone.get(zone.id)?.findLast((entry) => entry.revision <= revision);
    return Math.max(zone.serial ?? Math.floor(zone.atMs / 1000), raised?.serial ?? 0);
  }

  raisedIn(pool: string): EntryList<SerialEntry> {
    const entries = this.#byPool.get(pool) ?? new EntryList(this.#isInWindow);
    this.#byPool.set(pool, entries);
    return entries;
  }
}

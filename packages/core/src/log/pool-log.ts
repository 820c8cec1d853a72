import { countLeading } from '../sorted.ts';
import type { ZoneEntry } from './entry.ts';

const SMALLEST_WORTH_COMPACTING = 64;

/** The zone entries that concern one pool, in order: a zone changed in it, joined it or left it. */
export class PoolLog {
  #entries: ZoneEntry[] = [];
  #compactAtLength = SMALLEST_WORTH_COMPACTING;
  readonly #isNeeded: (entry: ZoneEntry) => boolean;

  constructor(isNeeded: (entry: ZoneEntry) => boolean) {
    this.#isNeeded = isNeeded;
  }

  append(entry: ZoneEntry): void {
    this.#entries.push(entry);
    if (this.#entries.length < this.#compactAtLength) return;
    this.#entries = this.#entries.filter(this.#isNeeded);
    this.#compactAtLength = 2 * this.#entries.length + SMALLEST_WORTH_COMPACTING;
  }

  countAfter(revision: number): number {
    return this.#entries.length - this.#countUpTo(revision);
  }

  firstAfter(revision: number): ZoneEntry | undefined {
    return this.#entries[this.#countUpTo(revision)];
  }

  *after(revision: number): Generator<ZoneEntry> {
    const entries = this.#entries;
    for (let place = this.#countUpTo(revision); place < entries.length; place++) {
      yield entries[place] as ZoneEntry;
    }
  }

  #countUpTo(revision: number): number {
    return countLeading(this.#entries, (entry) => entry.revision <= revision);
  }
}

import { countLeading } from '../sorted.ts';
import type { Position } from './entry.ts';

const SMALLEST_WORTH_COMPACTING = 64;

/** The entries that concern one pool or one node, in order. */
export class EntryList<Entry extends Position> {
  #entries: Entry[] = [];
  #compactAtLength = SMALLEST_WORTH_COMPACTING;
  readonly #isNeeded: (entry: Entry) => boolean;

  constructor(isNeeded: (entry: Entry) => boolean) {
    this.#isNeeded = isNeeded;
  }

  append(entry: Entry): void {
    this.#entries.push(entry);
    if (this.#entries.length < this.#compactAtLength) return;
    this.#entries = this.#entries.filter(this.#isNeeded);
    this.#compactAtLength = 2 * this.#entries.length + SMALLEST_WORTH_COMPACTING;
  }

  countAfter(revision: number): number {
    return this.#entries.length - this.#countUpTo(revision);
  }

  firstAfter(revision: number): Entry | undefined {
    return this.#entries[this.#countUpTo(revision)];
  }

  *after(revision: number): Generator<Entry> {
    const entries = this.#entries;
    for (let place = this.#countUpTo(revision); place < entries.length; place++) {
      yield entries[place] as Entry;
    }
  }

  #countUpTo(revision: number): number {
    return countLeading(this.#entries, (entry) => entry.revision <= revision);
  }
}

import { countLeading } from '../sorted.ts';

/** The latest entry of each live subject of one kind, found by id or by one other key. */
export class Directory<Entry extends { id: string; deleted: boolean }> {
  readonly #byId = new Map<string, Entry>();
  readonly #byKey = new Map<string, Entry>();
  #sortedKeys: string[] | null = null;
  readonly #keyOf: (entry: Entry) => string;

  constructor(keyOf: (entry: Entry) => string) {
    this.#keyOf = keyOf;
  }

  apply(entry: Entry): void {
    const previous = this.#byId.get(entry.id);
    if (entry.deleted || !this.#byKey.has(this.#keyOf(entry))) this.#sortedKeys = null;
    if (previous) this.#byKey.delete(this.#keyOf(previous));
    if (entry.deleted) {
      this.#byId.delete(entry.id);
      return;
    }
    this.#byId.set(entry.id, entry);
    this.#byKey.set(this.#keyOf(entry), entry);
  }

  byId(id: string): Entry | undefined {
    return this.#byId.get(id);
  }

  byKey(key: string): Entry | undefined {
    return this.#byKey.get(key);
  }

  /** In the order of their keys, from the first key above this one. */
  *after(key: string): Generator<Entry> {
    this.#sortedKeys ??= [...this.#byKey.keys()].sort();
    for (const next of this.#sortedKeys.slice(
      countLeading(this.#sortedKeys, (each) => each <= key),
    )) {
      yield this.#byKey.get(next) as Entry;
    }
  }

  values(): IterableIterator<Entry> {
    return this.#byId.values();
  }
}

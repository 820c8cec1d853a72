/** The latest entry of each live subject of one kind, found by id or by one other key. */
export class Directory<Entry extends { id: string; deleted: boolean }> {
  readonly #byId = new Map<string, Entry>();
  readonly #byKey = new Map<string, Entry>();
  readonly #keyOf: (entry: Entry) => string;

  constructor(keyOf: (entry: Entry) => string) {
    this.#keyOf = keyOf;
  }

  apply(entry: Entry): void {
    const previous = this.#byId.get(entry.id);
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

  /** The first matches in the order of their keys, above this one. It never sorts more than twice the limit. */
  firstAfter(key: string, limit: number, matches: (entry: Entry) => boolean): Entry[] {
    const keyOf = this.#keyOf;
    const firstOf = (entries: Entry[]): Entry[] =>
      entries.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)).slice(0, limit);
    let found: Entry[] = [];
    let lastKept: Entry | undefined;
    for (const entry of this.#byId.values()) {
      if (!matches(entry) || keyOf(entry) <= key) continue;
      if (lastKept && keyOf(entry) > keyOf(lastKept)) continue;
      found.push(entry);
      if (found.length < 2 * limit) continue;
      found = firstOf(found);
      lastKept = found.at(-1);
    }
    return firstOf(found);
  }

  values(): IterableIterator<Entry> {
    return this.#byId.values();
  }
}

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

  values(): IterableIterator<Entry> {
    return this.#byId.values();
  }
}

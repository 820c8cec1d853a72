/** Cycles through a map's entries a few at a time. The map may change in between. */
export class RoundRobin<Value> {
  readonly #map: ReadonlyMap<string, Value>;
  #position: Iterator<[string, Value]>;

  constructor(map: ReadonlyMap<string, Value>) {
    this.#map = map;
    this.#position = map.entries();
  }

  take(count: number): Map<string, Value> {
    const taken = new Map<string, Value>();
    while (taken.size < Math.min(count, this.#map.size)) {
      const next = this.#position.next();
      if (next.done) this.#position = this.#map.entries();
      else taken.set(...next.value);
    }
    return taken;
  }
}

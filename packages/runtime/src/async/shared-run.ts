/**
 * Lets concurrent callers share a round trip, but only one that begins after they call: a result
 * that was already on its way could be older than something the caller has been told.
 */
export class SharedRun {
  readonly #work: () => Promise<void>;
  #current: Promise<void> | null = null;
  #next: Promise<void> | null = null;

  constructor(work: () => Promise<void>) {
    this.#work = work;
  }

  run(): Promise<void> {
    if (this.#next) return this.#next;
    if (!this.#current) return this.#begin();
    const begin = (): Promise<void> => this.#begin();
    this.#next = this.#current.then(begin, begin);
    return this.#next;
  }

  #begin(): Promise<void> {
    this.#next = null;
    this.#current = this.#work().finally(() => {
      this.#current = null;
    });
    return this.#current;
  }
}

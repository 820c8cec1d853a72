type Start = () => void;

/**
 * Runs the work of many owners in turn. Each may always run one piece, so none waits for another's.
 * Further pieces run only while few are running in all.
 */
export class FairQueue {
  readonly #sharedPlaces: number;
  readonly #running = new Map<string, number>();
  /** In the order in which the owners are next served. */
  readonly #waiting = new Map<string, Start[]>();
  #runningInAll = 0;

  constructor(sharedPlaces: number) {
    this.#sharedPlaces = sharedPlaces;
  }

  /** The owner's work that is running or waiting. */
  sizeOf(owner: string): number {
    return (this.#running.get(owner) ?? 0) + (this.#waiting.get(owner)?.length ?? 0);
  }

  /** Resolves when it is the owner's turn, with the function that ends it. That may be called twice. */
  takeTurn(owner: string): Promise<() => void> {
    return new Promise((resolve) => {
      let hasEnded = false;
      const end = (): void => {
        if (hasEnded) return;
        hasEnded = true;
        this.#count(owner, -1);
        this.#startWhatMayRun();
      };
      const queue = this.#waiting.get(owner) ?? [];
      queue.push(() => resolve(end));
      this.#waiting.set(owner, queue);
      this.#startWhatMayRun();
    });
  }

  #startWhatMayRun(): void {
    for (const [owner, queue] of this.#waiting) {
      if (this.#running.has(owner) && this.#runningInAll >= this.#sharedPlaces) continue;
      this.#count(owner, 1);
      queue.shift()?.();
      // To the back, where this loop meets it again.
      this.#waiting.delete(owner);
      if (queue.length > 0) this.#waiting.set(owner, queue);
    }
  }

  #count(owner: string, change: number): void {
    const count = (this.#running.get(owner) ?? 0) + change;
    if (count === 0) this.#running.delete(owner);
    else this.#running.set(owner, count);
    this.#runningInAll += change;
  }
}

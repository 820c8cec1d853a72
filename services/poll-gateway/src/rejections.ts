import type { RejectedVersions } from '@tidemark/core';
import type { ConfigClient } from '@tidemark/runtime';
import { LRUCache } from 'lru-cache';

function keyOf({ from, to, latest }: RejectedVersions): string {
  return `${latest.mark} ${from} ${to}`;
}

/** Tells config of rejected versions whose zone has changed again, once for all nodes. */
export class Rejections {
  readonly #config: ConfigClient;
  /** True once config has answered. */
  readonly #told = new LRUCache<string, Promise<void> | true>({ max: 100_000 });

  constructor(config: ConfigClient) {
    this.#config = config;
  }

  /** Null if there is nothing to wait for. */
  note(rejected: RejectedVersions[]): Promise<unknown> | null {
    const untold = rejected.filter((each) => !this.#told.has(keyOf(each)));
    if (untold.length > 0) this.#tell(untold);
    const underWay = rejected
      .map((each) => this.#told.get(keyOf(each)))
      .filter((told) => told !== true);
    return underWay.length > 0 ? Promise.all(underWay) : null;
  }

  #tell(rejected: RejectedVersions[]): void {
    const keys = rejected.map(keyOf);
    const telling = this.#config.ask('rejections', rejected).then(
      () => {
        for (const key of keys) this.#told.set(key, true);
      },
      (error) => {
        for (const key of keys) this.#told.delete(key);
        throw error;
      },
    );
    for (const key of keys) this.#told.set(key, telling);
  }
}

import { ProblemError } from '@tidemark/runtime';

/** Counts events per key in fixed windows. Each replica counts for itself. */
export class RateLimit {
  readonly #counts = new Map<string, number>();
  readonly #limit: number;
  readonly #windowMs: number;
  readonly #what: string;
  #windowEndMs = 0;

  constructor(limit: number, windowMs: number, what: string) {
    this.#limit = limit;
    this.#windowMs = windowMs;
    this.#what = what;
  }

  /** Throws a 429 once the key is past the limit. */
  count(key: string): void {
    const nowMs = performance.now();
    if (nowMs >= this.#windowEndMs) {
      this.#counts.clear();
      this.#windowEndMs = nowMs + this.#windowMs;
    }
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    if (count <= this.#limit) return;

    const retryAfterSeconds = Math.ceil((this.#windowEndMs - nowMs) / 1000);
    const detail = `More than ${this.#limit} ${this.#what}.`;
    throw new ProblemError('rate_limited', detail, { retryAfterSeconds });
  }
}

/** Counts what each key has open at once. */
export class OpenLimit {
  readonly #counts = new Map<string, number>();
  readonly #limit: number;
  readonly #what: string;

  constructor(limit: number, what: string) {
    this.#limit = limit;
    this.#what = what;
  }

  /** Throws a 429 when the key is at the limit. */
  async during<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const count = this.#counts.get(key) ?? 0;
    if (count >= this.#limit) {
      const detail = `More than ${this.#limit} ${this.#what}.`;
      throw new ProblemError('rate_limited', detail, { retryAfterSeconds: 1 });
    }
    this.#counts.set(key, count + 1);
    try {
      return await work();
    } finally {
      const left = (this.#counts.get(key) ?? 1) - 1;
      if (left === 0) this.#counts.delete(key);
      else this.#counts.set(key, left);
    }
  }
}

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

  /** Counts an event. False once the key is past the limit. */
  allows(key: string): boolean {
    const nowMs = performance.now();
    if (nowMs >= this.#windowEndMs) {
      this.#counts.clear();
      this.#windowEndMs = nowMs + this.#windowMs;
    }
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    return count <= this.#limit;
  }

  /** The same, but it throws a 429. */
  count(key: string): void {
    if (this.allows(key)) return;
    const retryAfterSeconds = Math.max(
      1,
      Math.ceil((this.#windowEndMs - performance.now()) / 1000),
    );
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

  /** Returns the function that closes it, to be called once. Throws a 429 when the key is at the limit. */
  open(key: string): () => void {
    const count = this.#counts.get(key) ?? 0;
    if (count >= this.#limit) {
      const detail = `More than ${this.#limit} ${this.#what}.`;
      throw new ProblemError('rate_limited', detail, { retryAfterSeconds: 1 });
    }
    this.#counts.set(key, count + 1);
    return () => {
      const left = (this.#counts.get(key) ?? 1) - 1;
      if (left === 0) this.#counts.delete(key);
      else this.#counts.set(key, left);
    };
  }

  async during<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const close = this.open(key);
    try {
      return await work();
    } finally {
      close();
    }
  }
}

const MAX_CAUSES = 5;
const REMIND_AFTER_MS = 60_000;

/**
 * Tells which failures of an outage are worth a log line: each cause once a minute, up to five.
 * The first may only be a timeout.
 */
export class Outage {
  readonly #causes = new Set<string>();
  #firstLoggedAtMs = 0;

  isNewCause(error: unknown): boolean {
    const nowMs = performance.now();
    if (nowMs - this.#firstLoggedAtMs >= REMIND_AFTER_MS) this.#causes.clear();
    const cause = error instanceof Error ? `${error} ${error.cause}` : String(error);
    if (this.#causes.has(cause) || this.#causes.size >= MAX_CAUSES) return false;
    if (this.#causes.size === 0) this.#firstLoggedAtMs = nowMs;
    this.#causes.add(cause);
    return true;
  }

  end(): void {
    this.#causes.clear();
  }
}

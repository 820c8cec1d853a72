const MAX_CAUSES = 5;

/** Tells which failures of an outage are worth a log line. The first may only be a timeout. */
export class Outage {
  readonly #causes = new Set<string>();

  isNewCause(error: unknown): boolean {
    const cause = error instanceof Error ? `${error} ${error.cause}` : String(error);
    if (this.#causes.has(cause) || this.#causes.size >= MAX_CAUSES) return false;
    this.#causes.add(cause);
    return true;
  }

  end(): void {
    this.#causes.clear();
  }
}

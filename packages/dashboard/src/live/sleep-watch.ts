/** Longer than any source stays silent before it reports a loss. */
const LONGEST_SILENCE_MS = 10_000;
const CHECK_MS = 500;

/**
 * Notices a value that has outlived its source's own time limit. Timers stand still in a frozen tab
 * and on a sleeping device, so only the wall clock shows how old the value is on waking.
 */
export class SleepWatch {
  #shownAtMs: number | null = null;

  constructor(onOverslept: () => void, signal: AbortSignal) {
    const check = (): void => {
      if (this.hasOverslept) onOverslept();
    };
    const timer = setInterval(check, CHECK_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
    document.addEventListener('visibilitychange', check, { signal });
  }

  get hasOverslept(): boolean {
    return this.#shownAtMs !== null && Date.now() - this.#shownAtMs > LONGEST_SILENCE_MS;
  }

  record(isValueShown: boolean): void {
    this.#shownAtMs = isValueShown ? Date.now() : null;
  }
}

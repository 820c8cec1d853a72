/** Lets one loop sleep until there is work. A call to `wake` while it is busy is not lost. */
export class Wakeup {
  #isDue = false;
  #interrupt: (() => void) | null = null;

  wake(): void {
    this.#isDue = true;
    this.#interrupt?.();
  }

  async sleep(atMostMs: number, signal: AbortSignal): Promise<void> {
    if (!this.#isDue && !signal.aborted) {
      await new Promise<void>((resolve) => {
        const interrupt = (): void => {
          clearTimeout(timer);
          signal.removeEventListener('abort', interrupt);
          this.#interrupt = null;
          resolve();
        };
        const timer = setTimeout(interrupt, atMostMs);
        signal.addEventListener('abort', interrupt);
        this.#interrupt = interrupt;
      });
    }
    this.#isDue = false;
  }
}

/** Resolves after the delay, or as soon as the signal aborts. */
export function pause(delayMs: number, signal: AbortSignal): Promise<void> {
  return new Wakeup().sleep(delayMs, signal);
}

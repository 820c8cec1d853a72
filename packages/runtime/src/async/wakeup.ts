import { pause } from '@tidemark/timing';

/** Lets one loop sleep until there is work. A call to `wake` while it is busy is not lost. */
export class Wakeup {
  #woken = new AbortController();

  wake(): void {
    // Without a reason, every call would build a DOMException and its stack trace.
    this.#woken.abort('woken');
  }

  async sleep(atMostMs: number, signal: AbortSignal): Promise<void> {
    await pause(atMostMs, signal, this.#woken.signal);
    if (this.#woken.signal.aborted) this.#woken = new AbortController();
  }
}

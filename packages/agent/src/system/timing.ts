import { backoffMs, pause, withJitter } from '@tidemark/timing';

const FIRST_RETRY_MS = 500;

/** How long to wait after this many failures in a row. The jitter spreads out a fleet's retries. */
export function retryDelayMs(failures: number, capMs: number): number {
  return withJitter(backoffMs(failures, FIRST_RETRY_MS, capMs));
}

/** Returns when the work has settled or a signal aborts. The work goes on. */
export async function awaitUnless(
  work: Promise<unknown>,
  ...signals: AbortSignal[]
): Promise<void> {
  const settled = new AbortController();
  const end = (): void => settled.abort();
  work.then(end, end);
  await pause(Number.POSITIVE_INFINITY, settled.signal, ...signals);
}

/** A repeating event. Read `next` before checking the state, so that no notification is missed. */
export class Notifier {
  #controller = new AbortController();

  get next(): AbortSignal {
    return this.#controller.signal;
  }

  notify(): void {
    const fired = this.#controller;
    this.#controller = new AbortController();
    fired.abort();
  }
}

import { printable } from '@tidemark/contracts';
import type { LoggedError, LogLine } from '@tidemark/runtime';

// Shorter than the minute after which a service logs a lasting failure again.
const REPEAT_AFTER_MS = 50_000;

function reasons(error: LoggedError | undefined): string[] {
  if (!error) return [];
  // A refused connection to a name with several addresses has only a code.
  return [error.message.replace(/\.$/, '') || String(error.code), ...reasons(error.cause)];
}

/** Repeats the log's warnings on standard error, since the user of `up` is not reading its log. */
export class TerminalWarnings {
  readonly #stopping: AbortSignal;
  readonly #recent = new Set<string>();
  /** Some failures are normal while the services start, so they are shown only if that is slow. */
  #startFailures: Set<string> | null = new Set();

  constructor(stopping: AbortSignal) {
    this.#stopping = stopping;
  }

  add({ msg, err, node }: LogLine): void {
    // Some of the demo's nodes fail on purpose.
    if (node !== undefined || this.#stopping.aborted) return;
    const text = [msg, ...reasons(err)].join(': ');
    if (err && this.#startFailures) this.#startFailures.add(text);
    else this.#print(text);
  }

  showStartFailures(): void {
    for (const text of this.#startFailures ?? []) this.#print(text);
    this.#startFailures = null;
  }

  /** A failure that persists is logged again within a minute, and shown then. */
  dropStartFailures(): void {
    this.#startFailures = null;
  }

  #print(text: string): void {
    // The three services often log the same warning.
    if (this.#recent.has(text)) return;
    this.#recent.add(text);
    setTimeout(() => this.#recent.delete(text), REPEAT_AFTER_MS).unref();
    console.error(`warning: ${printable(text)}`);
  }
}

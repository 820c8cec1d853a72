import type { PollAnswer } from '@tidemark/contracts';
import type { Reporter } from '../reconcile/reporter.ts';
import type { StateStore } from '../state/state-store.ts';

/**
 * Whether a balancer should send this node traffic. Verdicts go on without a drained node, so it
 * must not take traffic again until it has what it missed.
 */
export class Health {
  readonly #reporter: Reporter;
  readonly #store: StateStore;
  #isDrained: boolean;
  /** The cursors received since its start or its drain. Null once it has applied one of them. */
  #catchingUpTo: Set<string> | null = new Set();

  constructor(reporter: Reporter, store: StateStore) {
    this.#reporter = reporter;
    this.#store = store;
    this.#isDrained = store.isDrained;
  }

  get isDrained(): boolean {
    return this.#isDrained;
  }

  /** Why it should get no traffic, or null. */
  get problem(): string | null {
    this.#noticeCatchingUp();
    if (this.#isDrained) return 'drained';
    if (this.#reporter.report.applied === null) return 'not serving';
    return this.#catchingUpTo ? 'catching up' : null;
  }

  observeAnswer({ cursor, more, maintenance }: PollAnswer): void {
    this.#isDrained = maintenance !== undefined;
    if (this.#isDrained) {
      this.#catchingUpTo = new Set();
      this.#remember(true);
    } else if (!more) {
      this.#catchingUpTo?.add(cursor);
      this.#noticeCatchingUp();
    }
  }

  /** An outage of the control plane must not take a restarted node out, unless it was drained. */
  observeFailedPoll(): void {
    if (!this.#store.isDrained) this.#catchingUpTo = null;
  }

  #noticeCatchingUp(): void {
    const { applied } = this.#reporter.report;
    if (applied === null || !this.#catchingUpTo?.has(applied)) return;
    this.#catchingUpTo = null;
    this.#remember(false);
  }

  /** The poll loop logs a state folder that cannot be written. */
  #remember(isDrained: boolean): void {
    this.#store.rememberDrained(isDrained).catch(() => {});
  }
}

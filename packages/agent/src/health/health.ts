import type { PollAnswer } from '@tidemark/contracts';
import type { Reconciler } from '../reconcile/reconciler.ts';
import type { Drain, StateStore } from '../state/state-store.ts';

/**
 * Whether a balancer should send this node traffic. Verdicts go on without a drained node, so it
 * must not take traffic again until it has what it missed.
 */
export class Health {
  readonly #reconciler: Reconciler;
  readonly #store: StateStore;
  #isDrained: boolean;
  /** The cursors received since its start or its drain. Null once it has applied one of them. */
  #catchingUpTo: Set<string> | null = new Set();

  constructor(reconciler: Reconciler, store: StateStore) {
    this.#reconciler = reconciler;
    this.#store = store;
    this.#isDrained = store.drain !== null;
  }

  get isDrained(): boolean {
    return this.#isDrained;
  }

  /** Why it should get no traffic, or null. */
  get problem(): string | null {
    this.#noticeCatchingUp();
    if (this.#isDrained) return 'drained';
    if (this.#applied === null) return 'not serving';
    if (this.#catchingUpTo) return 'catching up';
    return this.#store.drain ? 'refusing a change that was made while it was drained' : null;
  }

  /** Call it before the answer's zones are delivered. */
  observeAnswer({ cursor, more, maintenance, was_drained }: PollAnswer): void {
    this.#isDrained = maintenance !== undefined;
    if (this.#isDrained || was_drained) {
      this.#catchingUpTo = new Set();
      if (!this.#store.drain) this.#remember({ lacked: this.#lackedZones() });
    }
    if (!this.#isDrained && !more) {
      this.#catchingUpTo?.add(cursor);
      this.#noticeCatchingUp();
    }
  }

  /** An outage of the control plane must not take a restarted node out, unless it was drained. */
  observeFailedPoll(): void {
    if (!this.#store.drain) this.#catchingUpTo = null;
  }

  get #applied(): string | null {
    return this.#reconciler.reporter.report.applied;
  }

  #lackedZones(): string[] {
    const unverified = this.#reconciler.zones.outOfSync();
    return unverified.filter(({ good, desired }) => good !== desired).map(({ name }) => name);
  }

  #noticeCatchingUp(): void {
    const applied = this.#applied;
    if (applied === null) return;
    if (this.#catchingUpTo?.has(applied)) this.#catchingUpTo = null;
    const { drain } = this.#store;
    if (!drain || this.#catchingUpTo) return;
    // Otherwise one tenant's bad zone would keep every patched node out of the balancer.
    const excused = new Set(drain.lacked);
    const hasAll = this.#lackedZones().every((name) => excused.has(name));
    if (hasAll || this.#store.isResumeForced) this.#remember(null);
  }

  /** The poll loop logs a state folder that cannot be written. */
  #remember(drain: Drain | null): void {
    this.#store.rememberDrain(drain).catch(() => {});
  }
}

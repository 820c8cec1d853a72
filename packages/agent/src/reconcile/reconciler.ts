import { pause } from '@tidemark/timing';
import type { Edge } from '../edges/edge.ts';
import type { AgentLogger } from '../logger.ts';
import type { StateStore, StoredState } from '../state/state-store.ts';
import { messageOf } from '../system/errors.ts';
import { Pulse, retryDelayMs, withAnySignal } from '../system/timing.ts';
import { Claim } from './claim.ts';
import { type Delivery, foldDeliveries, hasNews } from './delivery.ts';
import { Ledger } from './ledger.ts';
import { dueAtMs, dueForRetry } from './retries.ts';
import type { EdgeFailure } from './rollout.ts';
import { Round } from './round.ts';

const SHORTEST_RETRY_CAP_MS = 2000;

export interface ReconcilerOptions {
  edge: Edge;
  store: StateStore;
  stored: StoredState;
  logger: AgentLogger;
  auditIntervalMs: number;
}

/** Brings the edge to what was delivered, keeps it there, and claims no more than it has seen. */
export class Reconciler {
  readonly claim: Claim;
  readonly ledger: Ledger;
  /** Fires after each piece of work, whatever came of it. */
  readonly worked = new Pulse();
  readonly #options: ReconcilerOptions;
  readonly #wake = new Pulse();
  readonly #news = new Pulse();
  #inbox: Delivery | null = null;
  #received: string | null;
  /** Names the ledger's desired zones. Null until a full listing has come. */
  #cursor: string | null;
  #revoked = false;
  /** Nothing may be claimed until every zone has been served and verified anew. */
  #mustRestore = true;
  #edgeFailures = 0;
  #edgeRetryAtMs: number | null = 0;
  #auditAtMs = 0;

  constructor(options: ReconcilerOptions) {
    this.#options = options;
    this.claim = new Claim(options.logger);
    this.ledger = new Ledger(options.stored);
    this.#cursor = options.stored.cursor;
    this.#received = options.stored.cursor;
  }

  /** The cursor of the last complete delivery. */
  get received(): string | null {
    return this.#received;
  }

  deliver(delivery: Delivery, cursor: string): void {
    this.#inbox = foldDeliveries(this.#inbox, delivery);
    this.#received = cursor;
    if (hasNews(delivery)) this.#news.fire();
    this.#wake.fire();
  }

  forgetCursor(): void {
    this.#inbox = null;
    this.#received = null;
    this.#cursor = null;
    this.claim.forgetCursor();
  }

  /** From now on `run` works to serve nothing, and returns when that is so. */
  revoke(): void {
    this.forgetCursor();
    this.#revoked = true;
    this.#mustRestore = true;
    this.#edgeRetryAtMs = 0;
    this.#news.fire();
    this.#wake.fire();
  }

  /** The edge as a whole is broken: say so at once, and try again after a while. */
  fail({ reason, intact }: EdgeFailure): void {
    this.#mustRestore ||= !intact;
    this.#edgeFailures += 1;
    this.#edgeRetryAtMs = performance.now() + retryDelayMs(this.#edgeFailures, this.#retryCapMs);
    this.claim.fail(reason, { intact });
    this.#wake.fire();
  }

  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const woken = this.#wake.next;
      try {
        if (await this.#work(signal)) this.worked.fire();
        else await pause(this.#nextWorkAtMs() - performance.now(), signal, woken);
      } catch (error) {
        if (!signal.aborted) this.fail({ reason: messageOf(error), intact: false });
      }
      if (this.#revoked && !this.#mustRestore && this.ledger.size === 0) return;
    }
  }

  get #retryCapMs(): number {
    return Math.max(this.#options.store.pollIntervalMs, SHORTEST_RETRY_CAP_MS);
  }

  get #knowsDesired(): boolean {
    return this.#cursor !== null || this.#revoked;
  }

  #retryAtMs(): number {
    if (this.#edgeRetryAtMs !== null) return this.#edgeRetryAtMs;
    const entries = this.#knowsDesired ? this.ledger.unsettled() : [];
    return entries.reduce((soonest, entry) => Math.min(soonest, dueAtMs(entry)), Infinity);
  }

  #nextWorkAtMs(): number {
    return Math.min(this.#retryAtMs(), this.#mustRestore ? Infinity : this.#auditAtMs);
  }

  /** Does the most urgent thing. False when there was nothing to do. */
  async #work(signal: AbortSignal): Promise<boolean> {
    // First, so that a stream of changes cannot starve it.
    if (!this.#mustRestore && performance.now() >= this.#auditAtMs) await this.#audit(signal);

    const delivery = this.#inbox;
    if (delivery) {
      this.#inbox = null;
      this.#cursor = this.#received;
      this.ledger.absorb(delivery);
    }
    const isDue = performance.now() >= this.#retryAtMs();
    if (isDue || (delivery && hasNews(delivery))) await this.#attempt(signal);
    else if (delivery) await this.#conclude({ intact: true });
    return isDue || delivery !== null;
  }

  async #attempt(signal: AbortSignal): Promise<void> {
    const { edge, store, logger } = this.#options;
    const restoring = this.#mustRestore;
    this.#mustRestore = false;
    this.#edgeRetryAtMs = null;
    if (restoring) this.ledger.doubtAll(await edge.survey(signal));
    if (this.#revoked) this.ledger.abandonAll();

    // Without a listing the servers are started on whatever the disk holds.
    const unsettled = this.#knowsDesired ? this.ledger.unsettled() : [];
    const fresh = restoring ? unsettled : unsettled.filter((entry) => !entry.failure?.attempts);
    const isRetry = !restoring && fresh.length === 0;
    const context = { edge, ledger: this.ledger, logger, retryCapMs: this.#retryCapMs };
    const round = new Round(context, isRetry ? dueForRetry(unsettled) : fresh);
    // A check may be slow or hang, and a server that is down must not wait for it.
    if (restoring && round.candidates.length > 0) await this.#serveLastGood(signal);

    // A retry gives way to a new change: a zone whose check hangs must not hold back the others.
    const news = isRetry && !this.#inbox ? [this.#news.next] : [];
    const refused = await withAnySignal([signal, ...news], (checking) =>
      round.check(checking).catch((error) => {
        if (checking.aborted) return null;
        throw error;
      }),
    );
    if (refused === null) return;

    const steps = round.plan(refused);
    if (steps.length > 0 || restoring) {
      if (steps.some((step) => step.target !== step.fallback)) await store.markDirty();
      const failure = await round.apply(steps, signal);
      // An apply that was cut short may have left a file that the server cannot start with.
      if (failure && !this.#knowsDesired) await this.#serveLastGood(signal);
      if (failure) {
        this.fail({ ...failure, intact: failure.intact && !restoring && !round.lostGround });
      } else {
        logger.info({ zones: steps.length, failing: this.ledger.unsettled().length }, 'applied');
      }
    }
    await this.#conclude({ intact: !round.lostGround });
  }

  /** Claims nothing: the round that follows shows what came of it. */
  async #serveLastGood(signal: AbortSignal): Promise<void> {
    await this.#options.edge.fallBack(this.ledger.lastGood(), signal);
  }

  async #conclude({ intact }: { intact: boolean }): Promise<void> {
    await this.#options.store.commit(this.#cursor, this.ledger.unsaved());
    this.ledger.markSaved();
    if (this.#edgeRetryAtMs === null) this.claim.advance(this.#cursor, this.ledger, { intact });
  }

  async #audit(signal: AbortSignal): Promise<void> {
    const { edge, logger, auditIntervalMs } = this.#options;
    const drifts = await edge.audit(signal);
    this.#auditAtMs = performance.now() + auditIntervalMs;
    // Only now, so that a server that dies straight after each start is still backed off from.
    if (drifts.length === 0 && this.#edgeRetryAtMs === null) this.#edgeFailures = 0;

    for (const { reason, zones } of drifts) {
      if (zones === 'all' || this.#edgeRetryAtMs !== null) {
        this.fail({ reason, intact: false });
        continue;
      }
      logger.warn({ zones: zones.slice(0, 10), reason }, 'repairing');
      for (const name of zones) this.ledger.doubt(name, reason);
      this.claim.advance(this.#cursor, this.ledger, { intact: false });
    }
  }
}

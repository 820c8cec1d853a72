import { pause } from '@tidemark/timing';
import type { Edge } from '../edges/edge.ts';
import type { AgentLogger } from '../logger.ts';
import type { StateStore, StoredState } from '../state/state-store.ts';
import { messageOf } from '../system/errors.ts';
import { Notifier, retryDelayMs, withAnySignal } from '../system/timing.ts';
import type { EdgeFailure } from './bisect.ts';
import { type Delivery, foldDeliveries, hasChanges } from './delivery.ts';
import { Reporter } from './reporter.ts';
import { dueAtMs, dueForRetry } from './retries.ts';
import { Round } from './round.ts';
import { ZoneStates } from './zone-states.ts';

const SHORTEST_RETRY_CAP_MS = 2000;

export interface ReconcilerOptions {
  edge: Edge;
  store: StateStore;
  stored: StoredState;
  logger: AgentLogger;
  driftIntervalMs: number;
}

/** Applies deliveries to the edge, repairs drift, and reports only what it has verified. */
export class Reconciler {
  readonly reporter: Reporter;
  readonly zoneStates: ZoneStates;
  /** Fires after each piece of work, whatever came of it. */
  readonly worked = new Notifier();
  readonly #options: ReconcilerOptions;
  readonly #wake = new Notifier();
  readonly #newChanges = new Notifier();
  #inbox: Delivery | null = null;
  #received: string | null;
  /** The cursor that the desired zones correspond to. Null until a full listing has come. */
  #cursor: string | null;
  #revoked = false;
  /** No cursor may be reported until every zone has been applied and verified again. */
  #needsFullSync = true;
  #edgeFailures = 0;
  #edgeRetryAtMs: number | null = 0;
  #driftCheckAtMs = 0;

  constructor(options: ReconcilerOptions) {
    this.#options = options;
    this.reporter = new Reporter(options.edge, options.logger);
    this.zoneStates = new ZoneStates(options.stored);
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
    if (hasChanges(delivery)) this.#newChanges.notify();
    this.#wake.notify();
  }

  forgetCursor(): void {
    this.#inbox = null;
    this.#received = null;
    this.#cursor = null;
    this.reporter.forgetCursor();
  }

  /** Makes `run` remove every zone from the edge, and return once they are gone. */
  revoke(): void {
    this.forgetCursor();
    this.#revoked = true;
    this.#needsFullSync = true;
    this.#edgeRetryAtMs = 0;
    this.#newChanges.notify();
    this.#wake.notify();
  }

  /** Reports that the edge as a whole is broken, and schedules a retry. */
  fail({ reason, intact }: EdgeFailure): void {
    this.#needsFullSync ||= !intact;
    this.#edgeFailures += 1;
    this.#edgeRetryAtMs = performance.now() + retryDelayMs(this.#edgeFailures, this.#retryCapMs);
    this.reporter.fail(reason, { intact });
    this.#wake.notify();
  }

  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const woken = this.#wake.next;
      try {
        if (await this.#work(signal)) this.worked.notify();
        else await pause(this.#nextWorkAtMs() - performance.now(), signal, woken);
      } catch (error) {
        if (!signal.aborted) this.fail({ reason: messageOf(error), intact: false });
      }
      if (this.#revoked && !this.#needsFullSync && this.zoneStates.size === 0) break;
    }
    // Before the servers stop, which would fail the checks.
    this.reporter.trials.follow([]);
  }

  get #retryCapMs(): number {
    return Math.max(this.#options.store.pollIntervalMs, SHORTEST_RETRY_CAP_MS);
  }

  get #knowsDesired(): boolean {
    return this.#cursor !== null || this.#revoked;
  }

  #retryAtMs(): number {
    if (this.#edgeRetryAtMs !== null) return this.#edgeRetryAtMs;
    const entries = this.#knowsDesired ? this.zoneStates.outOfSync() : [];
    return entries.reduce((soonest, entry) => Math.min(soonest, dueAtMs(entry)), Infinity);
  }

  #nextWorkAtMs(): number {
    return Math.min(this.#retryAtMs(), this.#needsFullSync ? Infinity : this.#driftCheckAtMs);
  }

  /** Does the most urgent thing. False when there was nothing to do. */
  async #work(signal: AbortSignal): Promise<boolean> {
    // Drift is checked first, so that a steady stream of changes cannot postpone it for ever.
    if (!this.#needsFullSync && performance.now() >= this.#driftCheckAtMs)
      await this.#repairDrift(signal);

    const delivery = this.#inbox;
    if (delivery) {
      this.#inbox = null;
      this.#cursor = this.#received;
      this.zoneStates.applyDelivery(delivery);
    }
    const isDue = performance.now() >= this.#retryAtMs();
    if (isDue || (delivery && hasChanges(delivery))) await this.#attempt(signal);
    else if (delivery) await this.#saveAndReport({ intact: true });
    return isDue || delivery !== null;
  }

  async #attempt(signal: AbortSignal): Promise<void> {
    const { edge, store, logger } = this.#options;
    const isFullSync = this.#needsFullSync;
    this.#needsFullSync = false;
    this.#edgeRetryAtMs = null;
    if (isFullSync) this.zoneStates.invalidateAll(await edge.rescan(signal));
    if (this.#revoked) this.zoneStates.removeAll();

    // Without a listing the servers are started on whatever the disk holds.
    const outOfSync = this.#knowsDesired ? this.zoneStates.outOfSync() : [];
    const fresh = isFullSync ? outOfSync : outOfSync.filter((entry) => !entry.failure?.attempts);
    const isRetry = !isFullSync && fresh.length === 0;
    const context = { edge, zoneStates: this.zoneStates, logger, retryCapMs: this.#retryCapMs };
    const round = new Round(context, isRetry ? dueForRetry(outOfSync) : fresh);
    // A check may be slow or hang, and a server that is down must not wait for it.
    if (isFullSync && round.candidates.length > 0) await this.#serveLastGood(signal);

    // A retry gives way to a new change: a zone whose check hangs must not hold back the others.
    const interrupts = isRetry && !this.#inbox ? [this.#newChanges.next] : [];
    const refused = await withAnySignal([signal, ...interrupts], (checking) =>
      round.check(checking).catch((error) => {
        if (checking.aborted) return null;
        throw error;
      }),
    );
    if (refused === null) return;

    const steps = round.plan(refused);
    if (steps.length > 0 || isFullSync) {
      if (steps.some((step) => step.target !== step.fallback)) await store.markDirty();
      await this.reporter.trials.prepare(steps.map(({ entry }) => entry));
      const failure = await round.apply(steps, signal);
      // An apply that was cut short may have left a file that the server cannot start with.
      if (failure && !this.#knowsDesired) await this.#serveLastGood(signal);
      if (failure) {
        this.fail({ ...failure, intact: failure.intact && !isFullSync && !round.regressed });
      } else {
        const failing = this.zoneStates.outOfSync().length;
        logger.info({ zones: steps.length, failing }, 'applied');
      }
    }
    await this.#saveAndReport({ intact: !round.regressed });
  }

  /** Starts the servers on the last good zones. The next round verifies and reports the result. */
  async #serveLastGood(signal: AbortSignal): Promise<void> {
    await this.#options.edge.fallBack(this.zoneStates.lastGood(), signal);
  }

  async #saveAndReport({ intact }: { intact: boolean }): Promise<void> {
    await this.#options.store.commit(this.#cursor, this.zoneStates.unsaved());
    this.zoneStates.markSaved();
    if (this.#edgeRetryAtMs === null)
      this.reporter.update(this.#cursor, this.zoneStates, { intact });
  }

  async #repairDrift(signal: AbortSignal): Promise<void> {
    const { edge, logger, driftIntervalMs } = this.#options;
    const drifts = await edge.detectDrift(signal);
    this.#driftCheckAtMs = performance.now() + driftIntervalMs;
    // Reset the backoff only here, so that it still grows for a server that dies after each start.
    if (drifts.length === 0 && this.#edgeRetryAtMs === null) this.#edgeFailures = 0;

    for (const { reason, zones } of drifts) {
      if (zones === 'all' || this.#edgeRetryAtMs !== null) {
        this.fail({ reason, intact: false });
        continue;
      }
      logger.warn({ zones: zones.slice(0, 10), reason }, 'repairing');
      for (const name of zones) this.zoneStates.invalidate(name, reason);
      this.reporter.update(this.#cursor, this.zoneStates, { intact: false });
    }
  }
}

import type { ZoneBody } from '@tidemark/contracts';
import { withAnySignal } from '@tidemark/timing';
import { NOT_YET, type Refusals } from '../edges/driver.ts';
import type { EdgeServer } from '../edges/edge-server.ts';
import type { AgentLogger } from '../logger.ts';
import type { SerialReports } from '../poll/serial-reports.ts';
import type { Trials } from '../rollouts/trials.ts';
import type { StateStore, StoredState } from '../state/state-store.ts';
import { zoneOnServer } from '../state/zone-record.ts';
import { awaitUnless, retryDelayMs } from '../system/timing.ts';
import type { ServerFailure } from './bisect.ts';
import { type Delivery, foldDeliveries, hasChanges } from './delivery.ts';
import { dueAtMs, dueForRetry, isPutOff } from './retries.ts';
import { Round } from './round.ts';
import { findSigningFault } from './signing.ts';
import { type ZoneState, ZoneStates } from './zone-states.ts';

const NAMES_PER_LOG_LINE = 100;
const SHORTEST_RETRY_CAP_MS = 2000;
/** Past this many refused zones, each is tried less often. */
const RETRIES_PER_CAP = 1000;
/** How long a zone's origin or its name server may keep the server waiting, and other zones with it. */
const LONGEST_WAIT_MS = 250;

export interface ServerContext {
  store: StateStore;
  trials: Trials;
  logger: AgentLogger;
  serials: SerialReports;
  /** Writes the zones' states, with no cursor. */
  saveZones(): Promise<void>;
}

/** What the node as a whole knows when an attempt begins. */
export interface Goal {
  /** False until a full listing has come. Until then the server is started on what the disk holds. */
  knowsDesired: boolean;
  isRevoked: boolean;
  /** Fire when a new change arrives. */
  interrupts: AbortSignal[];
}

/** Brings one server to the desired zones. It keeps its own last good version of each. */
export class ServerReconciler {
  readonly server: EdgeServer;
  readonly zoneStates: ZoneStates;
  /** Set from a failure of the server as a whole until the next attempt. */
  failure: ServerFailure | null = null;
  /** No cursor may be reported until every zone has been applied and verified again. */
  needsFullSync = true;
  /** Some zone is no longer served as the last report said. The reporter clears it. */
  hasRegressed = false;
  readonly #context: ServerContext;
  #inbox: Delivery | null = null;
  #failures = 0;
  #serverRetryAtMs: number | null = 0;

  constructor(server: EdgeServer, stored: StoredState, context: ServerContext) {
    const zones = stored.zones.map((record) => zoneOnServer(record, server.name));
    this.server = server;
    this.zoneStates = new ZoneStates(zones, stored);
    this.#context = context;
  }

  get hasDelivery(): boolean {
    return this.#inbox !== null;
  }

  /** Since the last report, it has been found not to serve some zone that it had. */
  get hasLostZone(): boolean {
    const isLost = ({ good, verified }: ZoneState): boolean => good !== null && !verified;
    return this.hasRegressed && this.zoneStates.outOfSync().some(isLost);
  }

  receive(delivery: Delivery): void {
    this.#inbox = foldDeliveries(this.#inbox, delivery);
  }

  receivedZone(id: string): ZoneBody | null {
    const inbox = this.#inbox;
    if (inbox?.reset || inbox?.zones.has(id)) return inbox.zones.get(id) ?? null;
    return this.zoneStates.desired(id);
  }

  /** Makes what it has received the desired state. True if that had any change. */
  takeDelivery(): boolean {
    const delivery = this.#inbox;
    this.#inbox = null;
    if (!delivery) return false;
    // After a restore of the database, this log may be the only list of what was lost.
    const dropped = this.zoneStates.leftOutOf(delivery);
    for (let first = 0; first < dropped.length; first += NAMES_PER_LOG_LINE) {
      const zones = dropped.slice(first, first + NAMES_PER_LOG_LINE);
      this.#context.logger.warn(
        { server: this.server.name, zones },
        'dropping zones that the control plane no longer lists',
      );
    }
    this.zoneStates.applyDelivery(delivery);
    return hasChanges(delivery);
  }

  /** When it has work to do, even with no new change. */
  retryAtMs(knowsDesired: boolean): number {
    if (this.#serverRetryAtMs !== null) return this.#serverRetryAtMs;
    const entries = knowsDesired ? this.zoneStates.outOfSync() : [];
    return entries.reduce((soonest, entry) => Math.min(soonest, dueAtMs(entry)), Infinity);
  }

  syncNow(): void {
    this.needsFullSync = true;
    this.#serverRetryAtMs = 0;
  }

  fail(failure: ServerFailure): void {
    this.failure = failure;
    this.needsFullSync ||= !failure.intact;
    this.#failures += 1;
    this.#serverRetryAtMs = performance.now() + retryDelayMs(this.#failures, this.#retryCapMs);
  }

  async attempt(goal: Goal, signal: AbortSignal): Promise<void> {
    const { server, zoneStates } = this;
    const { store, trials, logger, saveZones } = this.#context;
    if (server.driver.appliesInBackground && !goal.knowsDesired) {
      this.#serverRetryAtMs = null;
      return;
    }
    const isFullSync = this.needsFullSync;
    this.needsFullSync = false;
    this.failure = null;
    this.#serverRetryAtMs = null;
    if (isFullSync) zoneStates.invalidateAll(await server.driver.rescan(signal));
    if (goal.isRevoked) zoneStates.removeAll();

    const outOfSync = goal.knowsDesired ? zoneStates.outOfSync() : [];
    const fresh = isFullSync ? outOfSync : outOfSync.filter((entry) => !entry.failure?.attempts);
    const isRetry = !isFullSync && fresh.length === 0;
    const entries = isRetry ? dueForRetry(outOfSync) : fresh;
    const retryCapMs = this.#retryCapMs * Math.max(1, outOfSync.length / RETRIES_PER_CAP);
    const round = new Round({ server, zoneStates, logger, saveZones, retryCapMs }, entries);
    // A check may be slow or hang, and a server that is down must not wait for it.
    if (isFullSync && round.candidates.length > 0) await this.#serveLastGood(signal);

    // A retry gives way to a new change: a zone whose check hangs must not hold back the others.
    const refused = await withAnySignal([signal, ...(isRetry ? goal.interrupts : [])], (checking) =>
      this.#check(round, entries, checking).catch((error) => {
        if (checking.aborted) return null;
        throw error;
      }),
    );
    if (refused === null) return;
    const steps = round.plan(refused);
    if (steps.length === 0 && !isFullSync) return;

    if (steps.some((step) => step.target !== step.fallback)) await store.markDirty();
    trials.suspendFor(steps.map(({ entry }) => entry));
    const failure = await round.apply(steps, signal);
    this.hasRegressed ||= round.regressed;
    if (failure) {
      // An apply that was cut short may have left a file that the server cannot start with.
      if (!goal.knowsDesired) await this.#serveLastGood(signal);
      this.fail({ ...failure, intact: failure.intact && !isFullSync && !round.regressed });
    } else if (!isRetry || !steps.every(({ entry }) => isPutOff(entry))) {
      const failing = zoneStates.outOfSync().length;
      logger.info({ server: server.name, zones: steps.length, failing }, 'applied');
    }
  }

  /** Marks what has drifted, for the next attempt to repair. */
  async checkDrift(signal: AbortSignal): Promise<void> {
    const drift = await this.server.detectDrift(signal);
    if (!drift) {
      // Reset the backoff only here, so that it still grows for a server that dies after each start.
      if (!this.failure) this.#failures = 0;
      return;
    }
    const { reason, zones } = drift;
    if (zones === 'all' || this.failure) {
      this.fail({ reason, intact: false });
      return;
    }
    this.#context.logger.warn({ zones: zones.slice(0, 10), reason }, 'repairing');
    for (const name of zones) this.zoneStates.invalidate(name, reason);
    this.hasRegressed = true;
  }

  /** Changes nothing, so it can be given up. A zone still waiting for its origin after a moment is put off. */
  async #check(round: Round, entries: ZoneState[], signal: AbortSignal): Promise<Refusals> {
    const { trials } = this.#context;
    const hurry = AbortSignal.timeout(LONGEST_WAIT_MS);
    const measured = trials.measureBefore(entries);
    const unsafe = this.#findUnsafe(entries);
    const candidates = round.candidates.filter(({ name }) => !unsafe.has(name));
    const refused = new Map([...unsafe, ...(await this.server.check(candidates, signal, hurry))]);
    await awaitUnless(measured, signal, hurry);
    signal.throwIfAborted();
    for (const entry of entries) {
      if (trials.isMeasuring(entry) && !refused.has(entry.name)) refused.set(entry.name, NOT_YET);
    }
    return refused;
  }

  #findUnsafe(entries: ZoneState[]): Refusals {
    const unsafe: Refusals = new Map();
    if (this.server.role !== 'dns') return unsafe;
    for (const { name, desired, good } of entries) {
      const fault =
        desired && desired !== good && findSigningFault(desired, good, this.#context.serials);
      if (fault) unsafe.set(name, fault);
    }
    return unsafe;
  }

  get #retryCapMs(): number {
    return Math.max(this.#context.store.pollIntervalMs, SHORTEST_RETRY_CAP_MS);
  }

  /** Starts the server on the last good zones. The next round verifies and reports the result. */
  async #serveLastGood(signal: AbortSignal): Promise<void> {
    if (this.server.driver.appliesInBackground) return;
    await this.server.apply(this.zoneStates.lastGood(), signal);
  }
}

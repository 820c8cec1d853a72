import type { ZoneBody } from '@tidemark/contracts';
import { pause } from '@tidemark/timing';
import type { Edge } from '../edges/edge.ts';
import type { ServerName } from '../edges/edge-server.ts';
import type { AgentLogger } from '../logger.ts';
import type { StateStore, StoredState } from '../state/state-store.ts';
import { toRecord, type ZoneRecord } from '../state/zone-record.ts';
import { messageOf } from '../system/errors.ts';
import { Notifier } from '../system/timing.ts';
import { type Delivery, foldDeliveries, hasChanges } from './delivery.ts';
import { NodeZones } from './node-zones.ts';
import { Reporter } from './reporter.ts';
import { ServerReconciler } from './server-reconciler.ts';

export interface ReconcilerOptions {
  edge: Edge;
  store: StateStore;
  stored: StoredState;
  logger: AgentLogger;
  driftIntervalMs: number;
}

/** Gives deliveries to each server in turn, repairs drift, and reports only what it has verified. */
export class Reconciler {
  readonly reporter: Reporter;
  readonly zones: NodeZones;
  /** Fires after each piece of work, whatever came of it. */
  readonly worked = new Notifier();
  readonly #options: ReconcilerOptions;
  readonly #servers: ServerReconciler[];
  readonly #wake = new Notifier();
  readonly #newChanges = new Notifier();
  #inbox: Delivery | null = null;
  #received: string | null;
  /** The cursor that the desired zones correspond to. Null until a full listing has come. */
  #cursor: string | null;
  #revoked = false;
  #driftCheckAtMs = 0;

  constructor(options: ReconcilerOptions) {
    const { edge, store, stored, logger } = options;
    this.#options = options;
    this.reporter = new Reporter(edge, logger);
    const context = { store, logger, trials: this.reporter.trials };
    this.#servers = edge.servers.map((server) => new ServerReconciler(server, stored, context));
    this.zones = new NodeZones(this.#servers.map(({ zoneStates }) => zoneStates));
    this.#cursor = stored.cursor;
    this.#received = stored.cursor;
  }

  /** The cursor of the last complete delivery. */
  get received(): string | null {
    return this.#received;
  }

  /** Why some server as a whole takes no changes, or null. */
  get failure(): string | null {
    const reasons = new Set(this.#servers.flatMap(({ failure }) => failure?.reason ?? []));
    return [...reasons].join('; ') || null;
  }

  /** The zone as of the last complete delivery, whether or not it is being served. */
  receivedZone(id: string): ZoneBody | null {
    const inbox = this.#inbox;
    if (inbox?.reset || inbox?.zones.has(id)) return inbox.zones.get(id) ?? null;
    return this.#servers[0]?.zoneStates.desired(id) ?? null;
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
    for (const server of this.#servers) server.syncNow();
    this.#newChanges.notify();
    this.#wake.notify();
  }

  noticeCrash(name: ServerName, reason: string): void {
    this.#servers.find(({ server }) => server.name === name)?.fail({ reason, intact: false });
    this.#reportFailures();
    this.#wake.notify();
  }

  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && !this.#isEmptied) {
      const woken = this.#wake.next;
      try {
        if (await this.#work(signal)) this.worked.notify();
        else await pause(this.#nextWorkAtMs() - performance.now(), signal, woken);
      } catch (error) {
        if (signal.aborted) break;
        const failure = { reason: messageOf(error), intact: false };
        for (const server of this.#servers) server.fail(failure);
        this.#reportFailures();
      }
    }
    // Before the servers stop, which would fail the checks.
    this.reporter.trials.follow([]);
  }

  get #isEmptied(): boolean {
    const isSynced = this.#servers.every((server) => !server.needsFullSync);
    return this.#revoked && isSynced && this.zones.size === 0;
  }

  get #knowsDesired(): boolean {
    return this.#cursor !== null || this.#revoked;
  }

  #nextWorkAtMs(): number {
    const retries = this.#servers.map((server) => server.retryAtMs(this.#knowsDesired));
    return Math.min(this.#driftCheckAtMs, ...retries);
  }

  /** Does what is due. False when nothing was. */
  async #work(signal: AbortSignal): Promise<boolean> {
    // Drift is checked first, so that a steady stream of changes cannot postpone it for ever.
    if (performance.now() >= this.#driftCheckAtMs) await this.#checkDrift(signal);

    const delivery = this.#inbox;
    if (delivery) {
      this.#inbox = null;
      this.#cursor = this.#received;
      for (const server of this.#servers) server.zoneStates.applyDelivery(delivery);
    }
    const isNews = delivery !== null && hasChanges(delivery);
    const due = this.#servers.filter(
      (server) => isNews || performance.now() >= server.retryAtMs(this.#knowsDesired),
    );
    if (due.length === 0 && !delivery) return false;

    const interrupts = [this.#newChanges.next];
    for (const server of due) {
      const goal = { knowsDesired: this.#knowsDesired, isRevoked: this.#revoked, interrupts };
      await server.attempt(goal, signal).catch((error) => {
        signal.throwIfAborted();
        server.fail({ reason: messageOf(error), intact: false });
      });
      this.#reportFailures();
    }
    signal.throwIfAborted();
    await this.#save();
    this.#report();
    return true;
  }

  async #checkDrift(signal: AbortSignal): Promise<void> {
    for (const server of this.#servers.filter(({ needsFullSync }) => !needsFullSync)) {
      await server.checkDrift(signal);
      this.#report();
    }
    this.#driftCheckAtMs = performance.now() + this.#options.driftIntervalMs;
  }

  async #save(): Promise<void> {
    const changed = new Map<string, ZoneRecord | null>();
    for (const name of new Set(this.#servers.flatMap((each) => each.zoneStates.unsavedNames()))) {
      const record = toRecord(
        this.#servers.map(({ server, zoneStates }) => [server.name, zoneStates.get(name)]),
      );
      changed.set(name, record);
    }
    await this.#options.store.commit(this.#cursor, changed);
    for (const server of this.#servers) server.zoneStates.markSaved();
  }

  /** Call it only when every server has been given the desired zones. */
  #report(): void {
    if (this.failure) {
      this.#reportFailures();
      return;
    }
    const intact = this.#servers.every(({ hasRegressed }) => !hasRegressed);
    const error = this.#options.edge.errors.join('; ') || null;
    this.reporter.update(this.#cursor, this.zones, { intact, error });
    for (const server of this.#servers) server.hasRegressed = false;
  }

  /** While one server fails the others go on, and the report stays where all of them last were. */
  #reportFailures(): void {
    const { failure } = this;
    if (!failure) return;
    const intact = this.#servers.every((each) => !each.hasRegressed && !each.needsFullSync);
    this.reporter.fail(failure, { intact });
  }
}

import type { ZoneBody } from '@tidemark/contracts';
import { pause } from '@tidemark/timing';
import type { Edge } from '../edges/edge.ts';
import type { ServerName } from '../edges/edge-server.ts';
import type { AgentLogger } from '../logger.ts';
import type { SerialReports } from '../poll/serial-reports.ts';
import type { StateStore, StoredState } from '../state/state-store.ts';
import { toRecord, type ZoneRecord } from '../state/zone-record.ts';
import { messageOf } from '../system/errors.ts';
import { Notifier } from '../system/timing.ts';
import { type Delivery, hasChanges } from './delivery.ts';
import { NodeZones } from './node-zones.ts';
import { Reporter } from './reporter.ts';
import { ServerReconciler } from './server-reconciler.ts';

/** How long one server's work may keep the others waiting. After that it goes on beside theirs. */
const PATIENCE_MS = 2000;
/** How long a drift check or a retry may keep a change waiting. */
const GIVE_WAY_MS = 100;

interface Patience {
  limitMs: number;
  /** The work is a drift check or a retry. */
  givesWay: boolean;
}

const WITH_UPKEEP: Patience = { limitMs: PATIENCE_MS, givesWay: true };

export interface ReconcilerOptions {
  edge: Edge;
  store: StateStore;
  stored: StoredState;
  logger: AgentLogger;
  serials: SerialReports;
  driftIntervalMs: number;
}

/** Gives deliveries to each server in turn, repairs drift, and reports only what it has verified. */
export class Reconciler {
  readonly reporter: Reporter;
  readonly zones: NodeZones;
  /** Fires after each piece of work that all servers have finished, whatever came of it. */
  readonly worked = new Notifier();
  /** Fires also when some server goes on working in the background. */
  readonly tried = new Notifier();
  readonly #options: ReconcilerOptions;
  readonly #servers: ServerReconciler[];
  readonly #wake = new Notifier();
  readonly #newChanges = new Notifier();
  /** The work that is under way. A server has one piece at a time. */
  readonly #tasks = new Map<ServerReconciler, Promise<void>>();
  /** These were busy while the others took a delivery. */
  readonly #leftBehind = new Set<ServerReconciler>();
  readonly #lastWorkMs = new Map<ServerReconciler, number>();
  #received: string | null;
  /** The cursor that the desired zones correspond to. Null until a full listing has come. */
  #cursor: string | null;
  #hasUnreportedWork = false;
  #hasAskedForOrgs = false;
  #hasLostStore = false;
  #revoked = false;
  #driftCheckAtMs = 0;

  constructor(options: ReconcilerOptions) {
    const { edge, store, stored, logger, serials } = options;
    this.#options = options;
    this.reporter = new Reporter(edge, logger);
    const saveZones = (): Promise<void> => this.#save(null);
    const context = { store, logger, serials, saveZones, trials: this.reporter.trials };
    this.#servers = edge.servers.map((server) => new ServerReconciler(server, stored, context));
    this.zones = new NodeZones(this.#servers);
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
    return this.#servers[0]?.receivedZone(id) ?? null;
  }

  deliver(delivery: Delivery, cursor: string): void {
    for (const server of this.#servers) server.receive(delivery);
    this.#received = cursor;
    if (hasChanges(delivery)) this.#newChanges.notify();
    this.#wake.notify();
  }

  forgetCursor(): void {
    this.#received = null;
    this.#cursor = null;
    this.reporter.forgetCursor();
  }

  /** Makes `run` remove every zone from the edge, and return once they are gone. */
  revoke(): void {
    this.forgetCursor();
    this.#revoked = true;
    this.#syncAll();
  }

  /** After the state folder was lost: writes and saves every zone again, from memory. */
  restoreFiles(): void {
    this.#hasLostStore = true;
    this.#syncAll();
  }

  noticeCrash(name: ServerName, reason: string): void {
    this.#servers.find(({ server }) => server.name === name)?.fail({ reason, intact: false });
    this.#reportFailures();
    this.#newChanges.notify();
    this.#wake.notify();
  }

  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && !this.#isEmptied) {
      const woken = this.#wake.next;
      try {
        await this.#work(signal);
        if (this.#isEmptied) break;
        await pause(this.#nextWorkAtMs() - performance.now(), signal, woken);
      } catch (error) {
        if (signal.aborted) break;
        const failure = { reason: messageOf(error), intact: false };
        for (const server of this.#servers) server.fail(failure);
        this.#reportFailures();
      }
    }
    await Promise.all(this.#tasks.values());
    // Before the servers stop, which would fail the checks.
    this.reporter.trials.follow([]);
  }

  get #isEmptied(): boolean {
    const isSynced = this.#tasks.size === 0 && this.#servers.every((each) => !each.needsFullSync);
    return this.#revoked && isSynced && this.zones.size === 0;
  }

  get #knowsDesired(): boolean {
    return this.#cursor !== null || this.#revoked;
  }

  get #idleServers(): ServerReconciler[] {
    return this.#servers.filter((server) => !this.#tasks.has(server));
  }

  #syncAll(): void {
    for (const server of this.#servers) server.syncNow();
    this.#newChanges.notify();
    this.#wake.notify();
  }

  #nextWorkAtMs(): number {
    const retries = this.#idleServers.map((server) => server.retryAtMs(this.#knowsDesired));
    return Math.min(this.#driftCheckAtMs, ...retries);
  }

  async #work(signal: AbortSignal): Promise<void> {
    // For work that ended in the background. Retries may follow one another without a pause.
    await this.#reportIfSettled();
    // Drift is checked first, so that a steady stream of changes cannot postpone it for ever.
    if (performance.now() >= this.#driftCheckAtMs) await this.#checkDrift(signal);

    const idle = this.#idleServers;
    this.#cursor = this.#received;
    for (const server of this.#servers) {
      if (!idle.includes(server) && server.hasDelivery) this.#leftBehind.add(server);
    }
    const hadDelivery = this.#servers.some((server) => server.hasDelivery);
    this.#hasUnreportedWork ||= hadDelivery;
    const withNews = idle.filter((server) => server.takeDelivery());
    const interrupts = [this.#newChanges.next];
    for (const server of idle) {
      const isCatchingUp = this.#leftBehind.delete(server);
      const isDue = performance.now() >= server.retryAtMs(this.#knowsDesired);
      if (!isDue && !withNews.includes(server)) continue;
      const goal = { knowsDesired: this.#knowsDesired, isRevoked: this.#revoked, interrupts };
      const patience = this.#patienceWith(server, withNews.includes(server), isCatchingUp);
      this.#hasUnreportedWork = true;
      await this.#start(server, () => server.attempt(goal, signal), patience, signal);
    }

    await this.#reportIfSettled();
    if (hadDelivery) this.tried.notify();
  }

  /** A report needs all servers to stand at one cursor. */
  async #reportIfSettled(): Promise<void> {
    if (!this.#hasUnreportedWork || this.#tasks.size > 0 || this.#leftBehind.size > 0) return;
    this.#hasUnreportedWork = false;
    await this.#save(this.#cursor);
    this.#report();
    this.worked.notify();
  }

  async #checkDrift(signal: AbortSignal): Promise<void> {
    for (const server of this.#idleServers.filter(({ needsFullSync }) => !needsFullSync)) {
      await this.#start(server, () => server.checkDrift(signal), WITH_UPKEEP, signal);
      if (this.#tasks.size === 0 && !this.#hasUnreportedWork) this.#report();
      else this.#disclaimLostZones();
    }
    this.#driftCheckAtMs = performance.now() + this.#options.driftIntervalMs;
  }

  /**
   * A server that has failed holds up no other. One that is only slow is given the time to catch up,
   * or in a stream of changes the servers would never stand at one cursor.
   */
  #patienceWith(server: ServerReconciler, hasNews: boolean, isCatchingUp: boolean): Patience {
    if (server.failure) return { limitMs: 0, givesWay: false };
    if (!isCatchingUp && !hasNews && !server.needsFullSync) return WITH_UPKEEP;
    const catchUpMs = isCatchingUp ? 2 * (this.#lastWorkMs.get(server) ?? 0) : 0;
    return { limitMs: Math.max(PATIENCE_MS, catchUpMs), givesWay: false };
  }

  /** Returns when the work is done, or the patience has run out. */
  async #start(
    server: ServerReconciler,
    work: () => Promise<void>,
    { limitMs, givesWay }: Patience,
    signal: AbortSignal,
  ): Promise<void> {
    const done = new AbortController();
    const startedAtMs = performance.now();
    let isAwaited = true;
    const finish = (): void => {
      this.#tasks.delete(server);
      this.#lastWorkMs.set(server, performance.now() - startedAtMs);
      done.abort();
      if (signal.aborted) return;
      this.#reportFailures();
      if (!isAwaited || this.#tasks.size > 0) this.#disclaimLostZones();
      if (isAwaited) return;
      this.#hasUnreportedWork = true;
      this.#wake.notify();
    };
    const fail = (error: unknown): void => server.fail({ reason: messageOf(error), intact: false });
    this.#tasks.set(server, work().catch(fail).then(finish));
    if (!givesWay) await pause(limitMs, done.signal);
    else {
      const isChangeWaiting = this.#servers.some((each) => each.hasDelivery);
      if (!isChangeWaiting) await pause(limitMs, done.signal, this.#newChanges.next);
      await pause(GIVE_WAY_MS, done.signal);
    }
    isAwaited = false;
    signal.throwIfAborted();
  }

  async #save(cursor: string | null): Promise<void> {
    if (this.#hasLostStore) {
      await this.#options.store.startAfresh();
      for (const server of this.#servers) server.zoneStates.markAllUnsaved();
      this.#hasLostStore = false;
    }
    const changed = new Map<string, ZoneRecord | null>();
    for (const name of new Set(this.#servers.flatMap((each) => each.zoneStates.unsavedNames()))) {
      const record = toRecord(
        this.#servers.map(({ server, zoneStates }) => [server.name, zoneStates.get(name)]),
      );
      changed.set(name, record);
    }
    await this.#options.store.commit(cursor, changed);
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
    const hasFitted = this.reporter.update(this.#cursor, this.zones, { intact, error });
    for (const server of this.#servers) server.hasRegressed = false;
    if (!hasFitted) this.#askForOrgs();
  }

  /** Zones that were received from an earlier release name no organisation, until they are sent again. */
  #askForOrgs(): void {
    if (this.#hasAskedForOrgs || !this.#servers[0]?.zoneStates.knowsOnlySomeOrgs) return;
    this.#hasAskedForOrgs = true;
    this.forgetCursor();
  }

  /** While one server fails the others go on, and the report stays where all of them last were. */
  #reportFailures(): void {
    const { failure } = this;
    if (!failure) return;
    const intact = this.#servers.every((each) => !each.hasRegressed && !each.needsFullSync);
    this.reporter.fail(failure, { intact });
  }

  /** While a server is busy there can be no new report, and the last one must not claim too much. */
  #disclaimLostZones(): void {
    if (this.#idleServers.some((server) => server.hasLostZone)) this.reporter.forgetCursor();
  }
}

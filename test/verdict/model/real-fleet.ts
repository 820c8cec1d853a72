import { ROLLOUT_CAPABILITIES } from '@tidemark/contracts';
import {
  isTrial,
  type ListingPage,
  parseCursor,
  rangeWith,
  type ZoneVersion,
} from '@tidemark/core';
import {
  type Change,
  type Copy,
  descends,
  Machine,
  overwriteOf,
  type Trial,
  ZONES,
} from './machine.ts';
import { Simulation, type TIMING } from './simulation.ts';

// What machines really serve, by content, beside the rules that must never claim more than that.

export const POOLS = ['default', 'eu', 'us'];
const CAPABILITY = 'tls';
const CAPABILITIES = [CAPABILITY, ...Object.values(ROLLOUT_CAPABILITIES)];

export class RealFleet {
  readonly rules: Simulation;
  readonly nodeIds: string[];
  /** By mark, undone ones included. */
  readonly changes = new Map<string, Change>();
  /** By rollout id, undone ones included. */
  readonly trials = new Map<string, Trial>();
  /** A cloned node has two. */
  readonly machines: Map<string, Machine[]>;
  /** What each node served when it made its latest report; nothing if it was cloned. */
  readonly reported = new Map<string, Map<string, Copy>>();
  /** The same for its DNS server. */
  readonly reportedByDns = new Map<string, Map<string, Copy>>();
  /** Each with the edit that overwrote it: a node reported that it refused it, and then took that edit. */
  readonly neverServed = new Map<Change, Change>();
  readonly #refused = new Map<Machine, Set<Change>>();
  onReport = (_machine: Machine): void => {};
  onPage = (_machine: Machine, _page: ListingPage): void => {};
  #restoreDatabase: () => void;
  #putRedisBack: () => void;

  /** `places` gives each node's pool. */
  constructor(places: Record<string, string>, window?: number, timing?: typeof TIMING) {
    this.rules = new Simulation(window, timing);
    this.rules.overwrittenAmong = (zoneId, rejected) =>
      this.historyOf(zoneId)
        .filter(
          (change) =>
            rangeWith(rejected, change.version) && overwriteOf(change, this.desired(zoneId)),
        )
        .map(({ version }) => version);
    this.nodeIds = Object.keys(places);
    this.machines = new Map(this.nodeIds.map((id) => [id, [new Machine(id)]]));
    for (const id of this.nodeIds) this.rules.changeNode(id, places[id]);
    for (const id of ZONES) this.run({ do: 'repool', zone: id, pools: ['default'] });
    this.run({ do: 'dump' });
    this.run({ do: 'copy redis' });
  }

  desired(zoneId: string): Change | undefined {
    return this.changes.get(this.rules.zone(zoneId)?.mark);
  }

  historyOf(zoneId: string): Change[] {
    return this.rules.versionsOf(zoneId).map(({ mark }) => this.changes.get(mark));
  }

  hasRole(nodeId: string, role: string): boolean {
    return this.machines.get(nodeId)[0].roles?.includes(role) ?? true;
  }

  /** Those that must serve it. */
  nodesOf(zoneId: string): string[] {
    const pools = this.rules.zone(zoneId)?.pools ?? [];
    return this.nodeIds.filter((id) => pools.includes(this.rules.node(id).pool));
  }

  isDrained(nodeId: string): boolean {
    return this.rules.nowMs < (this.rules.node(nodeId).drain?.untilMs ?? 0);
  }

  run(step): void {
    const { rules } = this;
    rules.nowMs += 1;
    if (step.zone) this.#changeZone({ ...step, zone: this.#idOf(step) });
    if (step.do === 'set roles') this.#setRoles(step.node, step.roles);
    if (step.do === 'move') this.#move(step.node, step.pool);
    if (step.do === 'drain') rules.drain(step.node, step.forMs);
    if (step.do === 'poll') this.#poll(step.node, step.pageSize);
    if (step.do === 'sync') for (let count = 0; count < 3; count++) this.#poll(step.node, 10);
    if (step.do === 'refuse') this.machines.get(step.node).at(-1).refuses = step.zones;
    if (step.do === 'upgrade') this.#replaceAgent(step.node, step.isCapable);
    if (step.do === 'clone') this.#setProcesses(step.node, step.count);
    if (step.do === 'restart') rules.restart();
    if (step.do === 'dump') this.#restoreDatabase = rules.dumpDatabase();
    if (step.do === 'restore') this.#restoreDatabase();
    if (step.do === 'copy redis') this.#putRedisBack = rules.copyRedis();
    if (step.do === 'put redis back') this.#putRedisBack();
    if (step.do === 'wipe redis') rules.wipeRedis();
  }

  /** Makes every node well, and lets it catch up. */
  heal(): void {
    for (const node of this.nodeIds) {
      if (this.isDrained(node)) this.run({ do: 'drain', node, forMs: 0 });
      this.run({ do: 'clone', node, count: 1 });
      this.run({ do: 'refuse', node, zones: [] });
      if (this.machines.get(node)[0].roles) this.run({ do: 'set roles', node });
      this.run({ do: 'upgrade', node, isCapable: true });
      this.run({ do: 'sync', node });
    }
  }

  #idOf(step): string {
    const zone = this.rules.zoneNamed(step.zone);
    const isMadeAgain = step.do === 'make again' && zone.deleted;
    return isMadeAgain ? `${step.zone} ${this.changes.size}` : (zone?.id ?? step.zone);
  }

  #setRoles(nodeId: string, roles: string[] | undefined): void {
    for (const machine of this.machines.get(nodeId)) {
      Object.assign(machine, { roles, refusesOnlyAsWeb: roles?.length === 2 });
    }
    this.#poll(nodeId, 10);
  }

  #changeZone(step): void {
    const { rules } = this;
    const before = rules.zone(step.zone);
    if (before?.deleted) return;
    const holders = this.#machinesOf(step.zone).filter(({ served }) => served.has(step.zone));
    let parent = this.desired(step.zone);
    if (step.do === 'roll back') {
      const target = rules
        .versionsOf(step.zone)
        .at(step.place % rules.versionsOf(step.zone).length);
      parent = this.changes.get(target.mark);
      rules.rollBack(step.zone, target.version);
    } else {
      const needsCapability = step.needsCapability ?? parent?.needsCapability;
      const pools = step.do === 'delete' ? [] : (step.pools ?? before.pools);
      const requires = needsCapability ? [CAPABILITY] : undefined;
      rules.changeZone(step.zone, pools, step.do === 'delete', {
        requires,
        hasOrigin: step.hasOrigin ?? parent?.hasOrigin,
      });
    }
    const { id: zoneId, version, mark, requires, hasOrigin } = rules.zone(step.zone);
    const needsCapability = requires !== undefined;
    const { aborts, commits, key } = step;
    const keepers = this.#machinesOf(zoneId);
    const stillServedBy = new Set(holders.filter((machine) => !keepers.includes(machine)));
    const change = { zoneId, version, mark, parent, needsCapability, stillServedBy };
    this.changes.set(mark, { ...change, hasOrigin, key, aborts, commits });
    rules.logRejections(zoneId);
  }

  /** A node that is moved to one of a zone's pools is no longer meant to drop it. */
  #move(nodeId: string, pool: string): void {
    this.rules.changeNode(nodeId, pool);
    for (const { zoneId, stillServedBy } of this.changes.values()) {
      if (!this.nodesOf(zoneId).includes(nodeId)) continue;
      for (const machine of this.machines.get(nodeId)) stillServedBy.delete(machine);
    }
  }

  #machinesOf(zoneId: string): Machine[] {
    return this.nodesOf(zoneId).flatMap((id) => this.machines.get(id));
  }

  #replaceAgent(nodeId: string, isCapable: boolean): void {
    for (const machine of this.machines.get(nodeId)) machine.replaceAgent(isCapable);
    this.#poll(nodeId, 10);
  }

  #setProcesses(nodeId: string, count: number): void {
    const [first] = this.machines.get(nodeId);
    this.machines.set(
      nodeId,
      count === 1 ? [first] : [first, Object.assign(new Machine(nodeId), { roles: first.roles })],
    );
    this.#poll(nodeId, 10);
  }

  #poll(nodeId: string, pageSize: number): void {
    const machines = this.machines.get(nodeId);
    // The one that may refuse goes first, so that the last report hides it.
    for (const machine of machines.toReversed()) {
      this.#report(machine, machines.length > 1);
      const page = this.rules.answer(nodeId, machine.after ?? machine.applied, pageSize);
      machine.take(page, (zone) => this.#bodyOf(zone), this.rules.nowMs);
      this.#noteOverwrites(machine);
      this.onPage(machine, page);
      for (const { zoneId, stillServedBy } of this.changes.values()) {
        if (!machine.served.has(zoneId)) stillServedBy.delete(machine);
      }
    }
  }

  #noteOverwrites(machine: Machine): void {
    const refused = this.#refused.get(machine);
    for (const change of refused) {
      const overwrite = overwriteOf(change, machine.served.get(change.zoneId)?.change);
      if (overwrite) this.neverServed.set(change, overwrite);
      if (descends(machine.served.get(change.zoneId)?.change, change)) refused.delete(change);
    }
  }

  #report(machine: Machine, cloned: boolean): void {
    const { nodeId, applied, roles, wanted, served } = machine;
    const capabilities = machine.isCapable ? CAPABILITIES : [];
    const fields = { roles, capabilities, cloned, trials: machine.trialReports() };
    this.rules.report(nodeId, applied, machine.rejections(), fields);
    this.reported.set(nodeId, new Map(cloned ? [] : machine.served));
    const servedByDns = machine.refusesOnlyAsWeb ? wanted : served;
    this.reportedByDns.set(nodeId, new Map(cloned ? [] : servedByDns));
    const refused = this.#refused.get(machine) ?? new Set();
    for (const id of machine.rejections().keys()) {
      const lacked = this.historyOf(id).filter(
        (change) =>
          descends(wanted.get(id)?.change, change) && !descends(served.get(id)?.change, change),
      );
      // Only a cursor from this history tells the gateway which changes those are.
      if (applied && this.rules.index.knows(parseCursor(applied)))
        for (const change of lacked) refused.add(change);
    }
    this.#refused.set(machine, refused);
    this.onReport(machine);
  }

  #bodyOf({ mark, rollout }: ZoneVersion): Copy {
    const trial = isTrial(rollout) ? this.trials.get(rollout.id) : undefined;
    const change = this.changes.get(mark);
    return { change, trial, rolloutId: rollout?.id, isWhole: true, isComparable: true };
  }
}

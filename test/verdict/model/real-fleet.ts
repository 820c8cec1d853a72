import { Simulation } from './simulation.ts';

// What machines really serve, by content, beside the rules that must never claim more than that.

export const ZONES = ['a.test', 'b.test'];
export const NODES = ['n1', 'n2', 'n3'];
export const POOLS = ['default', 'eu', 'us'];
const CAPABILITY = 'tls';

/** One version's content. No two are the same, whatever their numbers. */
export interface Change {
  zoneId: string;
  version: number;
  mark: string;
  parent: Change | undefined;
  needsCapability: boolean;
}

interface Copy {
  change: Change;
  /** False when the machine dropped a field that it did not know. */
  isWhole: boolean;
  /** False once a full listing has made its number meaningless. */
  isComparable: boolean;
}

interface Machine {
  applied: string | null;
  after: string | null;
  incoming: Map<string, Copy> | null;
  wanted: Map<string, Copy>;
  served: Map<string, Copy>;
  refuses: string[];
  isCapable: boolean;
}

export function descends(change: Change | undefined, ancestor: Change): boolean {
  return change !== undefined && (change === ancestor || descends(change.parent, ancestor));
}

export function servesInFull(copy: Copy | undefined, change: Change): boolean {
  return copy?.isWhole === true && descends(copy.change, change);
}

function blankMachine(): Machine {
  const zones = { wanted: new Map(), served: new Map() };
  return { applied: null, after: null, incoming: null, ...zones, refuses: [], isCapable: false };
}

export class RealFleet {
  readonly rules: Simulation;
  /** By mark, undone ones included. */
  readonly changes = new Map<string, Change>();
  /** A cloned node has two. */
  readonly machines = new Map(NODES.map((id) => [id, [blankMachine()]]));
  /** What each node served when it made its latest report; nothing if it was cloned. */
  readonly reported = new Map<string, Map<string, Copy>>();
  #restoreDatabase: () => void;
  #putRedisBack: () => void;

  constructor(window?: number) {
    this.rules = new Simulation(window);
    for (const [place, id] of NODES.entries()) this.rules.changeNode(id, POOLS[place]);
    for (const id of ZONES) this.run({ do: 'repool', zone: id, pools: ['default'] });
    this.run({ do: 'dump' });
    this.run({ do: 'copy redis' });
  }

  desired(zoneId: string): Change | undefined {
    return this.changes.get(this.rules.versionsOf(zoneId).at(-1)?.mark);
  }

  run(step): void {
    const { rules } = this;
    rules.nowMs += 1;
    const machines = this.machines.get(step.node);
    if (step.zone) this.#changeZone(step);
    if (step.do === 'move') rules.changeNode(step.node, step.pool);
    if (step.do === 'poll') this.#poll(step.node, step.pageSize);
    if (step.do === 'sync') for (let count = 0; count < 3; count++) this.#poll(step.node, 10);
    if (step.do === 'refuse') machines.at(-1).refuses = step.zones;
    if (step.do === 'upgrade') this.#replaceAgent(step.node, step.isCapable);
    if (step.do === 'clone') this.#setProcesses(step.node, step.count);
    if (step.do === 'restart') rules.restart();
    if (step.do === 'dump') this.#restoreDatabase = rules.dumpDatabase();
    if (step.do === 'restore') this.#restoreDatabase();
    if (step.do === 'copy redis') this.#putRedisBack = rules.copyRedis();
    if (step.do === 'put redis back') this.#putRedisBack();
    if (step.do === 'wipe redis') rules.wipeRedis();
  }

  #changeZone(step): void {
    const { rules } = this;
    const before = rules.zone(step.zone);
    if (before?.deleted) return;
    if (step.do === 'log again') {
      rules.logAgain(step.zone);
      return;
    }
    let parent = this.desired(step.zone);
    if (step.do === 'roll back') {
      const target = rules.versionsOf(step.zone)[step.place % before.version];
      parent = this.changes.get(target.mark);
      rules.rollBack(step.zone, target.version);
    } else {
      const needsCapability = step.needsCapability ?? parent?.needsCapability;
      const pools = step.do === 'delete' ? [] : (step.pools ?? before.pools);
      const requires = needsCapability ? [CAPABILITY] : undefined;
      rules.changeZone(step.zone, pools, step.do === 'delete', { requires });
    }
    const { version, mark, requires } = rules.zone(step.zone);
    const needsCapability = requires !== undefined;
    this.changes.set(mark, { zoneId: step.zone, version, mark, parent, needsCapability });
  }

  /** An agent of either kind goes on from the state that the other left. */
  #replaceAgent(nodeId: string, isCapable: boolean): void {
    for (const machine of this.machines.get(nodeId)) {
      machine.isCapable = isCapable;
      if (isCapable) continue;
      for (const zones of [machine.wanted, machine.served, machine.incoming]) {
        for (const [id, copy] of zones ?? []) {
          zones.set(id, { ...copy, isWhole: !copy.change.needsCapability });
        }
      }
    }
    this.#poll(nodeId, 10);
  }

  #setProcesses(nodeId: string, count: number): void {
    const [first] = this.machines.get(nodeId);
    this.machines.set(nodeId, count === 1 ? [first] : [first, blankMachine()]);
    this.#poll(nodeId, 10);
  }

  #poll(nodeId: string, pageSize: number): void {
    const machines = this.machines.get(nodeId);
    // The one that may refuse goes first, so that the last report hides it.
    for (const machine of machines.toReversed()) {
      this.#report(nodeId, machine, machines.length > 1);
      this.#takePage(nodeId, machine, pageSize);
    }
  }

  #report(nodeId: string, machine: Machine, cloned: boolean): void {
    const rejections = new Map();
    for (const zoneId of ZONES) {
      const [wanted, served] = [machine.wanted.get(zoneId), machine.served.get(zoneId)];
      if (wanted?.change === served?.change && wanted?.isWhole === served?.isWhole) continue;
      rejections.set(zoneId, {
        zone_id: zoneId,
        version: (wanted ?? served).change.version,
        serving_version: served?.isComparable ? served.change.version : null,
        reason: 'refused',
      });
    }
    const capabilities = machine.isCapable ? [CAPABILITY] : [];
    const fields = { after: machine.after, capabilities, cloned };
    this.rules.report(nodeId, machine.applied, rejections, fields);
    this.reported.set(nodeId, new Map(cloned ? [] : machine.served));
  }

  #takePage(nodeId: string, machine: Machine, pageSize: number): void {
    const page = this.rules.answer(nodeId, machine.after ?? machine.applied, pageSize);
    const incoming = page.reset ? new Map() : (machine.incoming ?? new Map(machine.wanted));
    for (const zoneId of page.removed) incoming.delete(zoneId);
    for (const { id, mark } of page.zones) {
      const change = this.changes.get(mark);
      const isWhole = machine.isCapable || !change.needsCapability;
      incoming.set(id, { change, isWhole, isComparable: true });
    }
    for (const [id, copy] of page.reset ? machine.served : []) {
      machine.served.set(id, { ...copy, isComparable: false });
    }
    machine.incoming = page.more ? incoming : null;
    machine.after = page.more ? page.cursor : null;
    if (page.more) return;

    Object.assign(machine, { applied: page.cursor, wanted: incoming });
    for (const zoneId of ZONES.filter((candidate) => !machine.refuses.includes(candidate))) {
      if (incoming.has(zoneId)) machine.served.set(zoneId, incoming.get(zoneId));
      else machine.served.delete(zoneId);
    }
  }
}

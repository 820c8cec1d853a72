import assert from 'node:assert/strict';
import {
  decide,
  lagMsOf,
  retiredInVersion,
  statusRowOf,
  statusRowsOf,
  ZoneScan,
} from '@tidemark/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NaiveFleet } from './naive-fleet.ts';
import { Simulation } from './simulation.ts';

// The inner loops use node:assert, which is many times quicker than expect.

const ZONES = ['a.test', 'b.test', 'c.test', 'd.test'];
const NODES = ['n1', 'n2', 'n3'];
const POOLS = ['default', 'eu', 'us'];

const zone = fc.constantFrom(...ZONES);
const node = fc.constantFrom(...NODES);
const is = fc.constant;
const weighted = (weight: number, fields: object) => ({ weight, arbitrary: fc.record(fields) });
const steps = fc.array(
  fc.oneof(
    weighted(6, { do: is('edit'), zone }),
    weighted(5, { do: is('repool'), zone, pools: fc.subarray(POOLS) }),
    weighted(3, { do: is('move'), node, pool: fc.constantFrom(...POOLS) }),
    weighted(6, { do: is('poll'), node, pageSize: fc.integer({ min: 1, max: 4 }) }),
    weighted(8, { do: is('sync'), node }),
    weighted(3, { do: is('refuse'), node, zones: fc.subarray(ZONES, { maxLength: 2 }) }),
    weighted(6, { do: is('wait'), ms: fc.constantFrom(1, 999, 30_000, 59_999, 60_000, 180_000) }),
    weighted(1, {
      do: is('retire'),
      zone,
      node,
      what: fc.constantFrom('delete', 'revoke', null, null),
    }),
    weighted(1, { do: is('snapshot'), node }),
    weighted(1, { do: is('revert'), node }),
    weighted(1, { do: is('restart') }),
  ),
  { minLength: 20, maxLength: 90, size: 'max' },
);

/** What a machine has on its disk. */
function blankMachine() {
  return {
    applied: null as string | null,
    after: null as string | null,
    incoming: null as Map<string, number> | null,
    wanted: new Map<string, number>(),
    served: new Map<string, number>(),
    refuses: [] as string[],
    /** How many changes had been made when its configuration was issued. */
    changeCount: 0,
  };
}

class World {
  readonly real: Simulation;
  readonly naive = new NaiveFleet();
  readonly machines = new Map(NODES.map((id) => [id, blankMachine()]));
  readonly snapshots = new Map(NODES.map((id) => [id, blankMachine()]));
  readonly #configurations = new Map<string, Map<string, number>>();

  constructor(window?: number) {
    this.real = new Simulation(window);
    for (const [place, id] of NODES.entries()) this.changeNode(id, POOLS[place % 2], false);
    for (const id of ZONES) this.changeZone(id, ['default', 'eu'], false);
  }

  changeZone(id: string, pools: string[], deleted: boolean) {
    if (this.naive.zones.get(id)?.deleted) return;
    this.real.changeZone(id, pools, deleted);
    this.naive.changeZone(id, pools, deleted, this.real.nowMs);
    this.#rememberConfigurations();
  }

  changeNode(id: string, pool: string, revoked: boolean) {
    if (this.naive.nodes.get(id)?.revoked) return;
    this.real.changeNode(id, pool, revoked);
    this.naive.changeNode(id, pool, revoked, this.real.nowMs);
    this.#rememberConfigurations();
  }

  /** Reports, takes one page, and applies the listing if that was its last. */
  poll(id: string, pageSize: number) {
    if (this.naive.nodes.get(id).revoked) return;
    const machine = this.machines.get(id);
    const rejections = new Map();
    const failed = new Map();
    for (const zoneId of ZONES) {
      const [wanted, served = null] = [machine.wanted.get(zoneId), machine.served.get(zoneId)];
      if ((wanted ?? null) === served) continue;
      const rejection = { zone_id: zoneId, version: wanted ?? served, serving_version: served };
      rejections.set(zoneId, { ...rejection, reason: 'refused' });
      failed.set(zoneId, wanted === undefined ? 'removal' : 'version');
    }
    this.real.report(id, machine.applied, rejections);
    this.naive.report(
      id,
      machine.applied && machine.served,
      failed,
      this.real.nowMs,
      machine.changeCount,
    );

    const page = this.real.answer(id, machine.after ?? machine.applied, pageSize);
    const incoming = page.reset ? new Map() : (machine.incoming ?? new Map(machine.wanted));
    for (const zoneId of page.removed) incoming.delete(zoneId);
    for (const entry of page.zones) incoming.set(entry.id, entry.version);
    Object.assign(
      machine,
      page.more ? { incoming, after: page.cursor } : { incoming: null, after: null },
    );
    if (page.more) return;

    expect(incoming).toEqual(
      this.#configurations.get(`${page.target.revision} ${page.target.pool}`),
    );
    Object.assign(machine, {
      applied: page.cursor,
      wanted: incoming,
      changeCount: page.target.revision,
    });
    for (const zoneId of ZONES.filter((candidate) => !machine.refuses.includes(candidate))) {
      if (incoming.has(zoneId)) machine.served.set(zoneId, incoming.get(zoneId));
      else machine.served.delete(zoneId);
    }
  }

  run(step) {
    const { naive, real, machines, snapshots } = this;
    if (step.do === 'edit') this.changeZone(step.zone, naive.zones.get(step.zone).pools, false);
    if (step.do === 'repool') this.changeZone(step.zone, step.pools, false);
    if (step.do === 'move') this.changeNode(step.node, step.pool, false);
    if (step.what === 'delete') this.changeZone(step.zone, [], true);
    if (step.what === 'revoke') this.changeNode(step.node, naive.nodes.get(step.node).pool, true);
    if (step.do === 'poll') this.poll(step.node, step.pageSize);
    if (step.do === 'sync') for (let count = 0; count < 2; count++) this.poll(step.node, 10);
    if (step.do === 'refuse') machines.get(step.node).refuses = step.zones;
    if (step.do === 'wait') real.nowMs += step.ms;
    if (step.do === 'restart') real.restart();
    if (step.do === 'snapshot') snapshots.set(step.node, structuredClone(machines.get(step.node)));
    if (step.do === 'revert') {
      machines.set(step.node, structuredClone(snapshots.get(step.node)));
      this.poll(step.node, 10);
    }
  }

  #rememberConfigurations() {
    for (const pool of POOLS) {
      const served = [...this.naive.zones].filter(([, { pools }]) => pools.includes(pool));
      const versions = new Map(served.map(([id, { madeAtMs }]) => [id, madeAtMs.length]));
      this.#configurations.set(`${this.real.index.head.revision} ${pool}`, versions);
    }
  }
}

/** Whatever else holds, a live node that really serves a zone it should not is listed as retiring. */
function expectNoUnlistedServer(
  world: World,
  zoneId: string,
  nodeId: string,
  status: string | null,
) {
  const { pool, revoked } = world.naive.nodes.get(nodeId);
  const isUnwanted = !world.naive.zones.get(zoneId).pools.includes(pool);
  if (isUnwanted && !revoked && world.machines.get(nodeId).served.has(zoneId)) {
    assert.equal(status, 'retiring', `${nodeId} serves ${zoneId}`);
  }
}

function expectSameAsNaive(world: World, zoneId: string, seen: Set<string | null>) {
  const evidence = world.real.evidence();
  const entry = world.real.zone(zoneId);
  for (const nodeId of NODES) {
    const row = statusRowOf(evidence, entry, world.real.node(nodeId));
    const { lagMs, ...expected } = world.naive.row(zoneId, nodeId, evidence.nowMs);
    const status = row?.status ?? null;
    seen.add(status);
    expectNoUnlistedServer(world, zoneId, nodeId, status);

    assert.equal(status, expected.status);
    if (!row) continue;
    const { appliedVersion, pendingSinceMs } = row;
    assert.deepEqual(
      {
        status,
        appliedVersion,
        pendingSinceMs,
        retiredIn: retiredInVersion(row),
      },
      expected,
    );
    if (lagMs !== undefined) assert.equal(lagMsOf(evidence, entry, row), lagMs);
  }

  const rows = statusRowsOf(evidence, entry);
  for (let version = 1; version <= entry.version + 1; version++) {
    const verdict = decide({
      evidence,
      zone: entry,
      rows,
      question: { version, ignoreOffline: false },
    }).propagated;
    for (const ignoreOffline of [false, true]) {
      const question = { version, ignoreOffline };
      assert.equal(
        new ZoneScan(evidence).isPropagated(entry, question),
        decide({ evidence, zone: entry, rows, question }).propagated,
      );
    }
    assert.equal(verdict, world.naive.isPropagated(zoneId, version, evidence.nowMs));
  }
}

test('derived statuses, lags and verdicts match a model that stores every zone on every node', () => {
  const seen = new Set<string | null>();
  const property = fc.property(steps, (scenario) => {
    const world = new World();
    for (const step of scenario) {
      world.run(step);
      for (const zoneId of ZONES) expectSameAsNaive(world, zoneId, seen);
    }
  });
  fc.assert(property, { seed: 20_261_225, numRuns: 500 });
  expect(seen).toEqual(
    new Set([null, 'revoked', 'retiring', 'offline', 'converged', 'lagging', 'pending']),
  );
});

test('when cursors expire, nodes still get whole configurations and nothing is claimed falsely', () => {
  const property = fc.property(steps, (scenario) => {
    const world = new World(6);
    for (const step of scenario) {
      world.run(step);
      const evidence = world.real.evidence();
      for (const zoneId of ZONES) {
        for (const nodeId of NODES) {
          const row = statusRowOf(evidence, world.real.zone(zoneId), world.real.node(nodeId));
          const truth = world.naive.row(zoneId, nodeId, evidence.nowMs);
          assert.ok([null, truth.appliedVersion].includes(row?.appliedVersion ?? null));
          if (row?.status === 'converged') assert.equal(truth.status, 'converged');
          if (truth.status === 'retiring') assert.equal(row?.status, 'retiring');
          expectNoUnlistedServer(world, zoneId, nodeId, row?.status ?? null);
        }
      }
    }
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

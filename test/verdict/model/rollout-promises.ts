import assert from 'node:assert/strict';
import {
  type ListingPage,
  nodeNumberOf,
  type RolloutAction,
  type RolloutEntry,
} from '@tidemark/core';
import { type Machine, type Trial, ZONES } from './machine.ts';
import type { RealFleet } from './real-fleet.ts';

/** Of a longer time in which a watcher did not look, only this much may count as baking. */
const LONGEST_UNWATCHED_MS = 1000;

interface Bake {
  lookedAtMs: number;
  wasHeld: boolean;
  heldMs: number;
  endedAtMs?: number;
}

/** Checks what the rules decide against what the machines really hold. */
export class RolloutPromises {
  /** For how long no gateway has been recording, in all. */
  outageMs = 0;
  readonly #fleet: RealFleet;
  /** The trials that a node has really refused or failed on. */
  readonly #troubled = new Set<Trial>();
  readonly #lastReports = new Map<string, { atMs: number; troubledBy: Trial[] }>();
  /** By watcher and wave. */
  readonly #bakes = new Map<string, Bake>();

  constructor(fleet: RealFleet) {
    this.#fleet = fleet;
    fleet.onPage = (machine, page) => this.#checkListing(machine, page);
    fleet.onReport = (machine) => {
      const troubledBy = machine.troubledBy();
      for (const trial of troubledBy) this.#troubled.add(trial);
      this.#lastReports.set(machine.nodeId, { atMs: this.#uptimeMs, troubledBy });
    };
  }

  /** What must hold at every moment, of the rollouts that the database has. */
  checkState(): void {
    const { rules, trials, changes } = this.#fleet;
    const machines = [...this.#fleet.machines.values()].flat();
    for (const { id, zoneId, state, ended, deleted } of rules.rollouts()) {
      const trial = trials.get(id);
      const commits = rules.versionsOf(zoneId).filter((v) => changes.get(v.mark).commits === trial);
      assert.equal(commits.length, state === 'completed' ? 1 : 0, `commits of ${id}`);
      if (state !== 'aborted') continue;
      for (const { nodeId, wanted, served, listedAtMs } of machines) {
        const cameBack = wanted.get(zoneId)?.trial === trial && listedAtMs > ended.atMs;
        assert(!cameBack, `${nodeId} was handed ${id} after its abort`);
        assert(!deleted || served.get(zoneId)?.trial !== trial, `${nodeId} serves withdrawn ${id}`);
      }
    }
  }

  /** For every look that a watcher takes at an active rollout. */
  checkDecision(watcher: number, rollout: RolloutEntry, action: RolloutAction | null): void {
    const trial = this.#fleet.trials.get(rollout.id);
    const due = this.#nodesDue(rollout);
    const lacking = due.filter(
      (id) => this.#fleet.reported.get(id)?.get(trial.zoneId)?.trial !== trial,
    );
    const { endedAtMs } = this.#bake(watcher, rollout, lacking.length === 0);

    if (action?.kind === 'abort') assert(this.#troubled.has(trial), `needless: ${action.why}`);
    if (action?.kind !== 'commit' && action?.kind !== 'start_wave') return;
    assert.equal(rollout.state, 'running');
    assert.deepEqual(lacking, [], 'it went on, though these nodes lack the trial');
    for (const nodeId of due) {
      assert(!this.#lastReports.get(nodeId).troubledBy.includes(trial), `it fails on ${nodeId}`);
    }
    if (rollout.waves.length === 0) assert.equal(action.kind, 'start_wave');
    if (rollout.waves.length === 0 || rollout.isResumed) return;

    assert(!rollout.plan.manual, 'it went on without approval');
    assert(endedAtMs !== undefined, 'it went on before the bake was over');
    for (const nodeId of due) {
      assert(
        this.#lastReports.get(nodeId).atMs >= endedAtMs,
        `${nodeId} is unheard since the bake`,
      );
    }
  }

  get #uptimeMs(): number {
    return this.#fleet.rules.nowMs - this.outageMs;
  }

  /** A listing leaves a node with the versions at its cursor, and with just its waves' trials. */
  #checkListing({ nodeId, wanted }: Machine, { more, target }: ListingPage): void {
    if (more) return;
    const { rules } = this.#fleet;
    const reached = rules
      .rollouts(target.revision)
      .filter((rollout) => !rollout.ended && this.#nodesInWaves(rollout).includes(nodeId));
    for (const zoneId of ZONES) {
      const zone = rules.versionsOf(zoneId).findLast(({ revision }) => revision <= target.revision);
      const rollout = reached.find((candidate) => candidate.zoneId === zoneId);
      const due = zone.pools.includes(target.pool) ? [zone.mark, rollout?.id] : undefined;
      const copy = wanted.get(zoneId);
      assert.deepEqual(copy && [copy.change.mark, copy.trial?.id], due, `${zoneId} on ${nodeId}`);
    }
  }

  #nodesInWaves({ waves }: RolloutEntry): string[] {
    const { rules, nodeIds } = this.#fleet;
    const numbers = waves.flatMap((wave) => wave.nodes);
    return nodeIds.filter((id) => numbers.includes(nodeNumberOf(rules.node(id))));
  }

  /** Those of the waves, unless drained, moved away, or excused by a person. */
  #nodesDue(rollout: RolloutEntry): string[] {
    const { rules } = this.#fleet;
    return this.#nodesInWaves(rollout).filter((id) => {
      const node = rules.node(id);
      const isLeftOut = this.#fleet.isDrained(id) || rollout.excused.includes(nodeNumberOf(node));
      return !isLeftOut && rules.zone(rollout.zoneId).pools.includes(node.pool);
    });
  }

  #bake(watcher: number, { id, waves, plan }: RolloutEntry, isHeld: boolean): Bake {
    const key = `${watcher} ${id} ${waves.at(-1)?.atMs}`;
    const bake = this.#bakes.get(key) ?? { lookedAtMs: 0, wasHeld: false, heldMs: 0 };
    const nowMs = this.#uptimeMs;
    if (isHeld && bake.wasHeld) {
      bake.heldMs += Math.min(nowMs - bake.lookedAtMs, LONGEST_UNWATCHED_MS);
    }
    if (isHeld && bake.heldMs >= plan.bakeMs) bake.endedAtMs ??= nowMs;
    this.#bakes.set(key, { ...bake, lookedAtMs: nowMs, wasHeld: isHeld });
    return bake;
  }
}

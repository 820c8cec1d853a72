import { ROLLOUT_CAPABILITIES } from '@tidemark/contracts';
import type { RolloutAction, RolloutEntry } from '@tidemark/core';
import type { RealFleet } from './real-fleet.ts';

export interface StepRequest {
  id: string;
  /** Of the entry that was judged. */
  mark: string;
  action: RolloutAction;
}

/** Logs the entries that services/config/src/rollouts does, in the same order. */
export class RolloutConfig {
  readonly #fleet: RealFleet;
  /** By the mark of a pause: the nodes that resuming excuses. */
  readonly #awaited = new Map<string, number[]>();

  constructor(fleet: RealFleet) {
    this.#fleet = fleet;
  }

  activeOf(zoneId: string): RolloutEntry | undefined {
    return this.#fleet.rules.rollouts().find((one) => one.zoneId === zoneId && !one.ended);
  }

  start({ zone: zoneId, replace, waves, bakeMs, manual, refusedBy, failsOn }): void {
    const { rules, trials } = this.#fleet;
    const [zone, active] = [rules.zone(zoneId), this.activeOf(zoneId)];
    if (zone.deleted || (active && !replace)) return;
    if (active) this.#abort(active, 'replaced');

    // Waves start from the node whose id follows the rollout's, so this varies the first node.
    const id = `n${trials.size % 5}-rollout-${trials.size}`;
    trials.set(id, { id, zoneId, refusedBy, failsOn });
    const checks = [{ host: zoneId, path: '/', status: 200, compare: false }];
    const requires = [ROLLOUT_CAPABILITIES.trials];
    rules.changeRollout(id, (started) => ({
      kind: 'rollout',
      orgId: 'org',
      zoneId,
      baseVersion: zone.version,
      plan: { waves, bakeMs, manual, checks, prefersChecks: true, requires },
      addedBytes: 0,
      state: 'running',
      why: null,
      started,
      ended: null,
      version: null,
      waves: [],
      controls: [],
      isResumed: false,
      excused: [],
      deleted: false,
    }));
  }

  changeDirectly(step): void {
    const active = this.activeOf(step.zone);
    const conflicts = active && (step.conflicts || ['roll back', 'delete'].includes(step.do));
    if (conflicts) this.#abort(active, 'a change conflicts');
    this.#fleet.run({ ...step, aborts: conflicts && this.#fleet.trials.get(active.id) });
  }

  /** What a person can ask for. */
  act(zoneId: string, action: 'pause' | 'resume' | 'promote' | 'abort'): void {
    const rollout = this.activeOf(zoneId);
    if (!rollout) return;
    if (action === 'abort') this.#abort(rollout, 'by a person');
    if (action === 'promote') this.#complete(rollout, 'by a person');
    if (action === 'pause' && rollout.state === 'running') this.#pause(rollout, 'by a person', []);
    if (action === 'resume' && rollout.state === 'paused') {
      const excused = [...rollout.excused, ...this.#awaited.get(rollout.mark)];
      const resumed = { state: 'running', why: null, isResumed: true, excused } as const;
      this.#fleet.rules.changeRollout(rollout.id, () => resumed);
    }
  }

  /** False when the rollout has moved on since it was judged. */
  takeStep({ id, mark, action }: StepRequest): boolean {
    const { rules } = this.#fleet;
    const rollout = rules.rollout(id);
    if (rollout?.mark !== mark) return false;
    if (action.kind === 'pause') this.#pause(rollout, action.why, action.awaited);
    if (action.kind === 'abort') this.#abort(rollout, action.why);
    if (action.kind === 'commit') this.#complete(rollout, null);
    if (action.kind === 'withdrawn') rules.changeRollout(id, () => ({ deleted: true }));
    if (action.kind === 'start_wave') {
      rules.changeRollout(id, (now) => ({
        waves: [...rollout.waves, { ...now, number: action.number, nodes: action.nodes }],
        controls: rollout.waves.length === 0 ? action.controls : rollout.controls,
        isResumed: false,
      }));
    }
    return true;
  }

  #pause({ id }: RolloutEntry, why: string, awaited: number[]): void {
    const { rules } = this.#fleet;
    rules.changeRollout(id, () => ({ state: 'paused', why, isResumed: false }));
    this.#awaited.set(rules.rollout(id).mark, awaited);
  }

  #abort({ id }: RolloutEntry, why: string): void {
    this.#fleet.rules.changeRollout(id, (ended) => ({ state: 'aborted', why, ended }));
  }

  #complete({ id, zoneId }: RolloutEntry, why: string | null): void {
    const { rules, trials } = this.#fleet;
    this.#fleet.run({ do: 'edit', zone: zoneId, commits: trials.get(id) });
    const { version } = rules.zone(zoneId);
    rules.changeRollout(id, (ended) => ({
      state: 'completed',
      why,
      version,
      ended,
      deleted: true,
    }));
  }
}

import { LIMITS, type TrialReport, type ZoneRollout } from '@tidemark/contracts';
import type { Edge } from '../edges/edge.ts';
import { isPutOff } from '../reconcile/retries.ts';
import type { ZoneState } from '../reconcile/zone-states.ts';
import { Trial } from './trial.ts';

function trialRolloutOf({ desired }: ZoneState): ZoneRollout | undefined {
  return desired?.rollout?.trial ? desired.rollout : undefined;
}

/** The trials that this node has been given, and what it has to report of them. */
export class Trials {
  readonly #edge: Edge;
  readonly #onChange: () => void;
  /** All three by rollout id. */
  readonly #trials = new Map<string, Trial>();
  #served = new Set<string>();
  #rejections = new Map<string, string>();

  /** `onChange` is called when `reports` may have changed by itself. */
  constructor(edge: Edge, onChange: () => void) {
    this.#edge = edge;
    this.#onChange = onChange;
  }

  get reports(): TrialReport[] {
    const rejected = [...this.#rejections].map(([rollout_id, rejection]) => ({
      rollout_id,
      rejection,
    }));
    const checked = [...this.#served].flatMap((rollout_id) => {
      const checks = this.#trials.get(rollout_id)?.results;
      return checks ? [{ rollout_id, checks }] : [];
    });
    return [...rejected, ...checked].slice(0, LIMITS.trialsPerReport);
  }

  /** Runs the checks of new trials on the zones as they are. None may be applied while `isMeasuring`. */
  async measureBefore(entries: ZoneState[]): Promise<void> {
    const measurements: Promise<void>[] = [];
    for (const entry of entries) {
      const { good, verified } = entry;
      const rollout = trialRolloutOf(entry);
      if (!rollout) continue;
      const isNew = !this.#trials.has(rollout.id);
      const trial = this.#trialOf(rollout);
      // An earlier trial is nothing to compare with: it may have been aborted for being broken.
      if (isNew && good && verified && !good.rollout?.trial) trial.measureBefore(good);
      if (trial.measuring) measurements.push(trial.measuring);
    }
    await Promise.all(measurements);
  }

  isMeasuring(entry: ZoneState): boolean {
    return Boolean(this.#trials.get(trialRolloutOf(entry)?.id ?? '')?.measuring);
  }

  /** Call it just before these zones are applied: half applied, one could fail a check for no fault of its trial. */
  suspendFor(entries: ZoneState[]): void {
    for (const { good } of entries) this.#trials.get(good?.rollout?.id ?? '')?.suspend();
  }

  /** Takes every zone that is in a rollout. It checks the trials that are served, and ends the rest. */
  follow(entries: Iterable<ZoneState>): void {
    const wanted = new Set<string>();
    this.#served = new Set();
    this.#rejections = new Map();
    for (const entry of entries) {
      const { desired, good, verified, failure } = entry;
      const rollout = trialRolloutOf(entry);
      if (!desired || !rollout) continue;
      wanted.add(rollout.id);
      if (verified && good === desired) {
        this.#served.add(rollout.id);
        this.#trialOf(rollout).start(desired);
      } else if (failure && !isPutOff(entry)) {
        this.#rejections.set(rollout.id, failure.reason.slice(0, LIMITS.nodeMessageLength));
      }
    }
    for (const [id, trial] of this.#trials) {
      if (wanted.has(id)) continue;
      trial.end();
      this.#trials.delete(id);
    }
  }

  /** While the edge as a whole is down, a failed check would say nothing of a trial. */
  suspend(): void {
    this.#served = new Set();
    this.#rejections = new Map();
    for (const trial of this.#trials.values()) trial.suspend();
  }

  #trialOf(rollout: ZoneRollout): Trial {
    const trial = this.#trials.get(rollout.id) ?? new Trial(this.#edge, rollout, this.#onChange);
    this.#trials.set(rollout.id, trial);
    return trial;
  }
}

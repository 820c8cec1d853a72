import {
  nodesStillHolding,
  type RolloutAction,
  type RolloutEntry,
  stepRollout,
  TrafficHistory,
  type Watch,
} from '@tidemark/core';
import { ZONES } from './machine.ts';
import { RealFleet } from './real-fleet.ts';
import { RolloutConfig, type StepRequest } from './rollout-config.ts';
import { RolloutPromises } from './rollout-promises.ts';

export const PLACES = { n1: 'default', n2: 'default', n3: 'default', n4: 'eu', n5: 'eu' };
const TIMING = { pollIntervalMs: 1000, laggingAfterMs: 2000, offlineAfterMs: 6000 };

/** A fleet whose rollouts are judged by one of two propagation replicas at a time. */
export class RolloutWorld {
  readonly fleet: RealFleet;
  readonly config: RolloutConfig;
  /** The kind of every step that the rules asked for and config took. */
  readonly stepsTaken: RolloutAction['kind'][] = [];
  readonly #promises: RolloutPromises;
  readonly #watches = [new Map<string, Watch>(), new Map<string, Watch>()];
  #watcher = 0;
  /** The last requests that were made. They may arrive late, or again. */
  #sent: StepRequest[] = [];

  constructor(window: number) {
    this.fleet = new RealFleet(PLACES, window, TIMING);
    this.config = new RolloutConfig(this.fleet);
    this.#promises = new RolloutPromises(this.fleet);
    for (const zone of ZONES) this.fleet.run({ do: 'repool', zone, pools: ['default', 'eu'] });
    this.fleet.heal();
  }

  run(step): void {
    const { fleet, config } = this;
    fleet.rules.nowMs += 1;
    if (step.do === 'start') config.start(step);
    else if (step.do === 'person') config.act(step.zone, step.action);
    else if (step.do === 'break') this.#breakTrial(step.zone, step.node);
    else if (step.zone) config.changeDirectly(step);
    else if (step.do === 'look') this.#look(step.isDelayed);
    else if (step.do === 'deliver') this.#deliver();
    else if (step.do === 'hand over') this.#watcher = 1 - this.#watcher;
    else if (step.do === 'go on') this.#goOn(step);
    else if (step.do === 'gateway outage') this.#loseGateways(step.seconds);
    else fleet.run(step);
    if (step.do === 'restart') this.#watches[this.#watcher].clear();
    this.#promises.checkState();
  }

  /** Each second, every node that is not away polls, and the watcher looks unless it is away too. */
  #goOn({ seconds, away = [], isUnwatched = false }): void {
    const { fleet } = this;
    for (let second = 0; second < seconds; second++) {
      fleet.rules.nowMs += 1000;
      for (const node of fleet.nodeIds.filter((id) => !away.includes(id))) {
        fleet.run({ do: 'poll', node, pageSize: 10 });
      }
      if (!isUnwatched) this.#look();
      this.#promises.checkState();
    }
  }

  #loseGateways(seconds: number): void {
    for (let second = 0; second < seconds; second++) {
      this.fleet.rules.waitWithoutGateways(1000);
      this.#promises.outageMs += 1000;
      this.#look();
    }
  }

  #breakTrial(zoneId: string, nodeId: string): void {
    const trial = this.fleet.trials.get(this.config.activeOf(zoneId)?.id);
    if (trial) trial.failsOn = [...trial.failsOn, nodeId];
  }

  #look(isDelayed = false): void {
    const unfinished = [...this.fleet.rules.index.rollouts.unfinished.values()];
    const requests = unfinished
      .map((rollout) => ({ id: rollout.id, mark: rollout.mark, action: this.#judge(rollout) }))
      .filter(({ action }) => action);
    if (requests.length === 0) return;
    this.#sent = requests;
    if (!isDelayed) this.#deliver();
  }

  #deliver(): void {
    for (const request of this.#sent) {
      if (this.config.takeStep(request)) this.stepsTaken.push(request.action.kind);
    }
  }

  /** As propagation's controller does. */
  #judge(rollout: RolloutEntry): RolloutAction | null {
    const evidence = this.fleet.rules.evidence();
    if (rollout.state === 'aborted') {
      return nodesStillHolding(evidence, rollout).length === 0 ? { kind: 'withdrawn' } : null;
    }
    const watches = this.#watches[this.#watcher];
    const snapshot = { evidence, rollout, zone: evidence.index.zones.byId(rollout.zoneId) };
    const { action, watch } = stepRollout(snapshot, new TrafficHistory(), watches.get(rollout.id));
    watches.set(rollout.id, watch);
    this.#promises.checkDecision(this.#watcher, rollout, action);
    return action;
  }
}

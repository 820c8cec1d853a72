import { LIMITS } from '@tidemark/contracts';
import {
  type Evidence,
  type NodeEntry,
  nodesStillHolding,
  type RolloutEntry,
  stepRollout,
  TrafficHistory,
  type Watch,
} from '@tidemark/core';
import {
  type ConfigClient,
  RELEASE_POLLS_SUBJECT,
  type RolloutStepRequest,
  type RolloutTraffic,
  TRAFFIC_SUBJECT,
} from '@tidemark/rpc';
import { type Loops, type NatsLink, REDIS_KEYS, RedisLease, Wakeup } from '@tidemark/runtime';
import { pause } from '@tidemark/timing';
import type { Redis } from 'ioredis';
import type { View } from '../view.ts';
import { StepSender } from './step-sender.ts';

const ROUND_EVERY_MS = 200;
const SHORTEST_PAUSE_MS = 25;
const PAUSE_PER_MS_OF_WORK = { urgent: 4, watching: 10 };
/** Keeps the message within NATS's limit. The rest are asked in later rounds. */
const NODES_PER_RELEASE = 10_000;
const RELEASE_EVERY_MS = 1000;

export interface ControllerParts {
  view: View;
  redis: Redis;
  nats: NatsLink;
  config: ConfigClient;
}

interface Watched {
  traffic: TrafficHistory;
  watch?: Watch;
  /** When its nodes were last asked to poll, which a node that is gone never does. */
  releasedAtMs?: number;
}

type Judgement = Pick<RolloutStepRequest, 'action' | 'progress'> & { mustPoll: NodeEntry[] };

/**
 * Judges the unfinished rollouts and asks config to step them. The lease only saves work: config
 * refuses a step unless the rollout is still as it was judged.
 */
export class RolloutController {
  readonly lease: RedisLease;
  readonly #view: View;
  readonly #nats: NatsLink;
  readonly #config: ConfigClient;
  readonly #wakeup = new Wakeup();
  /** By rollout id. Every replica collects traffic, so that a successor has it. */
  readonly #watched = new Map<string, Watched>();
  /** The entries that were baking or paused in the last round. News of them can wait for the next. */
  #onlyWatched = new Set<RolloutEntry>();

  constructor({ view, redis, nats, config }: ControllerParts) {
    this.#view = view;
    this.#nats = nats;
    this.#config = config;
    this.lease = new RedisLease(redis, REDIS_KEYS.rolloutsLease);
    view.on('change', () => {
      if (view.isReady && this.#isUrgent) this.#wakeup.wake();
    });
    nats.onConnect((connection) =>
      connection.subscribe(TRAFFIC_SUBJECT, {
        callback: (error, message) => {
          if (!error) this.#addTraffic(message.json());
        },
      }),
    );
  }

  start(loops: Loops): void {
    const sender = new StepSender(this.#config, loops.logger);
    const options = { task: 'judge rollouts', everyMs: ROUND_EVERY_MS, wakeup: this.#wakeup };
    loops.start(options, (signal) => this.#round(sender, signal));
  }

  get #isUrgent(): boolean {
    const { unfinished } = this.#view.evidence().index.rollouts;
    return [...unfinished.values()].some((rollout) => !this.#onlyWatched.has(rollout));
  }

  #addTraffic(reported: RolloutTraffic[]): void {
    for (const { role, nodeId, counts, before } of reported) {
      const { traffic } = this.#watchedOf(role.id);
      traffic.add(role.wave, counts, Date.now());
      if (before) traffic.setBefore(role.wave, nodeId, before);
    }
  }

  #watchedOf(rolloutId: string): Watched {
    const watched = this.#watched.get(rolloutId) ?? { traffic: new TrafficHistory() };
    this.#watched.set(rolloutId, watched);
    return watched;
  }

  async #round(sender: StepSender, signal: AbortSignal): Promise<void> {
    if (!this.#view.isReady) return;
    const { unfinished } = this.#view.evidence().index.rollouts;
    for (const id of this.#watched.keys()) if (!unfinished.has(id)) this.#watched.delete(id);
    if (unfinished.size === 0) return;

    if (!(await this.lease.hold())) return pause(ROUND_EVERY_MS, signal);
    await this.#view.refresh();

    const startedMs = performance.now();
    const evidence = this.#view.evidence();
    const requests: RolloutStepRequest[] = [];
    const mustPoll = new Set<string>();
    this.#onlyWatched = new Set();
    for (const rollout of evidence.index.rollouts.unfinished.values()) {
      const { action, progress, mustPoll: nodes } = this.#judge(evidence, rollout);
      const { id: rolloutId, zoneId, mark } = rollout;
      requests.push({ rolloutId, zoneId, mark, action, progress });
      for (const node of nodes) mustPoll.add(node.id);
      if (!action && (progress.bake_left_seconds || rollout.state === 'paused')) {
        this.#onlyWatched.add(rollout);
      }
    }
    sender.replaceQueue(requests);
    if (mustPoll.size > 0) {
      const nodeIds = [...mustPoll].slice(0, NODES_PER_RELEASE);
      this.#nats.connection.publish(RELEASE_POLLS_SUBJECT, JSON.stringify(nodeIds));
    }
    const workMs = performance.now() - startedMs;
    const pauseMs = workMs * PAUSE_PER_MS_OF_WORK[this.#isUrgent ? 'urgent' : 'watching'];
    await pause(Math.max(SHORTEST_PAUSE_MS, pauseMs), signal);
  }

  #judge(evidence: Evidence, rollout: RolloutEntry): Judgement {
    const zone = evidence.index.zones.byId(rollout.zoneId);
    if (rollout.state === 'aborted') {
      const holding = nodesStillHolding(evidence, rollout);
      const withdrawing_from = holding.slice(0, LIMITS.namedNodes).map(({ name }) => name);
      const action = holding.length === 0 ? ({ kind: 'withdrawn' } as const) : null;
      return { action, progress: { withdrawing_from }, mustPoll: [] };
    }
    if (!zone) return { action: null, progress: {}, mustPoll: [] };
    const watched = this.#watchedOf(rollout.id);
    const { watch, ...judgement } = stepRollout(
      { evidence, rollout, zone },
      watched.traffic,
      watched.watch,
    );
    watched.watch = watch;
    if (judgement.mustPoll.length === 0) {
      watched.releasedAtMs = undefined;
    } else if (evidence.nowMs - (watched.releasedAtMs ?? 0) < RELEASE_EVERY_MS) {
      return { ...judgement, mustPoll: [] };
    } else {
      watched.releasedAtMs = evidence.nowMs;
    }
    return judgement;
  }
}

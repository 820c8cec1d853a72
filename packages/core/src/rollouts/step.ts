import { LIMITS, type Rollout } from '@tidemark/contracts';
import { desiredVersionOf } from '../log/desired.ts';
import type { NodeEntry } from '../log/entry.ts';
import { nodeNumberOf } from '../log/rollout-roles.ts';
import { awaitedNodes } from './gates.ts';
import { judgeWaves, type WaveProgress } from './judge-waves.ts';
import { liveNodesOf, planNextWave } from './next-wave.ts';
import type { TrafficHistory } from './traffic-history.ts';
import { type RolloutSnapshot, type TrialNode, trialNodesOf } from './trial-nodes.ts';
import { advanceWatch, type Watch } from './watch.ts';

/** Nodes are given by their numbers. */
export type RolloutAction =
  | { kind: 'start_wave'; number: number; nodes: number[]; names: string[]; controls: number[] }
  | { kind: 'pause'; why: string; awaited: number[] }
  | { kind: 'abort'; why: string }
  | { kind: 'commit' }
  | { kind: 'withdrawn' };

/** The evidence, as people are shown it. */
export interface RolloutProgress
  extends Pick<Rollout, 'bake_left_seconds' | 'other_nodes' | 'withdrawing_from'> {
  waves: WaveProgress[];
}

export interface Step {
  action: RolloutAction | null;
  progress: Omit<RolloutProgress, 'withdrawing_from'>;
  /** For the next call. */
  watch: Watch;
  /** They have confirmed, and only have to poll once more. */
  mustPoll: NodeEntry[];
}

const NO_FIT_NODE = 'no live, undrained and healthy node with a recent enough agent is left';

/** What a running or paused rollout is to do next. */
export function stepRollout(
  snapshot: RolloutSnapshot,
  traffic: TrafficHistory,
  previous: Watch | undefined,
): Step {
  const { rollout } = snapshot;
  const members = rollout.waves.map((wave) => ({ wave, nodes: trialNodesOf(snapshot, wave) }));
  const nodes = members.flatMap((member) => member.nodes);
  const watch = advanceWatch(snapshot, nodes, previous);
  const awaited = awaitedNodes(nodes, watch.bakeEndClockMs);
  const waves = judgeWaves(snapshot, members, traffic, watch);

  const isCountingDown = watch.isBaking && rollout.state === 'running';
  const bakeLeftMs = rollout.plan.bakeMs - (watch.bakedMs ?? 0);
  const progress = {
    waves,
    bake_left_seconds: isCountingDown ? Math.ceil(bakeLeftMs / 1000) : null,
    other_nodes: countOtherNodes(snapshot),
  };
  return {
    action: chooseAction(snapshot, waves, awaited, watch),
    progress,
    watch,
    mustPoll: awaited.filter((node) => node.confirmed && !node.silent).map(({ node }) => node),
  };
}

function countOtherNodes({ evidence: { index }, rollout, zone }: RolloutSnapshot): number {
  const inWaves = rollout.waves
    .flatMap((wave) => wave.nodes)
    .flatMap((number) => index.nodeByNumber(number) ?? [])
    .filter((node) => !node.revoked && desiredVersionOf(zone, node));
  return index.countNodesFor(zone) - inWaves.length;
}

function chooseAction(
  snapshot: RolloutSnapshot,
  waves: WaveProgress[],
  awaited: TrialNode[],
  watch: Watch,
): RolloutAction | null {
  const { state, isResumed, plan } = snapshot.rollout;
  for (const { number, gates } of waves) {
    const failed = Object.values(gates).find(({ result }) => result === 'failed');
    if (failed) return { kind: 'abort', why: `Wave ${number} failed. ${failed.detail}` };
  }
  if (state === 'paused') return null;

  if (awaited.length > 0) return pauseForLateNodes(snapshot, waves, awaited, watch);

  // Resuming overrides these, but not nodes that have gone missing since the pause.
  const last = waves.at(-1);
  if (last && !isResumed) {
    const doubt = Object.values(last.gates).find(({ result }) => result === 'inconclusive');
    if (doubt) return pause(`Wave ${last.number} is inconclusive: ${doubt.detail}`);
    if (watch.isBaking) return null;
    if (plan.manual) return pause(`Wave ${last.number} is confirmed, and waits for approval`);
  }
  return startNextWave(snapshot, watch);
}

function pause(why: string, awaited: TrialNode[] = []): RolloutAction {
  return { kind: 'pause', why, awaited: awaited.map(({ node }) => nodeNumberOf(node)) };
}

/** It names one wave's nodes, since resuming excuses just those that a person was told of. */
function pauseForLateNodes(
  { rollout }: RolloutSnapshot,
  waves: WaveProgress[],
  awaited: TrialNode[],
  watch: Watch,
): RolloutAction | null {
  const late = awaited.filter(({ silent }) => silent || watch.isOverdue);
  for (const [place, { number, gates }] of waves.entries()) {
    const members = new Set(rollout.waves[place]?.nodes);
    const named = late.filter(({ node }) => members.has(nodeNumberOf(node)));
    if (named.length > 0) {
      return pause(`Wave ${number} is inconclusive: ${gates.applied.detail}`, named);
    }
  }
  return null;
}

function startNextWave(snapshot: RolloutSnapshot, watch: Watch): RolloutAction | null {
  const live = liveNodesOf(snapshot);
  // Otherwise lost reports would decide who is picked, or make the wave empty.
  if (!watch.isOverdue && live.some((node) => snapshot.evidence.reports.isAwaited(node)))
    return null;

  const wave = planNextWave(snapshot, live);
  if (!wave) return { kind: 'commit' };
  if (wave.nodes.length === 0) return pause(`Wave ${wave.number} is empty: ${NO_FIT_NODE}`);
  const numbersOf = (nodes: NodeEntry[]): number[] => nodes.map(nodeNumberOf).sort((a, b) => a - b);
  return {
    kind: 'start_wave',
    number: wave.number,
    nodes: numbersOf(wave.nodes),
    names: wave.nodes
      .slice(0, LIMITS.namedNodes)
      .map(({ name }) => name)
      .sort(),
    controls: numbersOf(wave.controls),
  };
}

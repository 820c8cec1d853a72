import { type Gate, isBundle, type RolloutWave } from '@tidemark/contracts';
import type { Wave } from '../log/entry.ts';
import { appliedGate, checksGate, type Deadlines } from './gates.ts';
import type { TrafficHistory } from './traffic-history.ts';
import { judgeTraffic } from './traffic-rule.ts';
import type { RolloutSnapshot, TrialNode } from './trial-nodes.ts';

export interface WaveMembers {
  wave: Wave;
  nodes: TrialNode[];
}

export interface WaveProgress extends Pick<RolloutWave, 'confirmed' | 'confirmed_in_ms'> {
  number: number;
  gates: NonNullable<RolloutWave['gates']>;
}

export function judgeWaves(
  snapshot: RolloutSnapshot,
  members: WaveMembers[],
  traffic: TrafficHistory,
  deadlines: Deadlines,
): WaveProgress[] {
  const everyNode = members.flatMap(({ nodes }) => nodes);
  return members.map(({ wave, nodes }) => ({
    number: wave.number,
    confirmed: nodes.filter(({ confirmed }) => confirmed).length,
    confirmed_in_ms: confirmedInMs(snapshot, { wave, nodes }),
    gates: {
      applied: appliedGate(nodes, deadlines),
      checks: checksGate(snapshot, nodes, everyNode),
      traffic: trafficGate(snapshot, wave, traffic),
    },
  }));
}

function trafficGate(
  { rollout, evidence, zone }: RolloutSnapshot,
  wave: Wave,
  traffic: TrafficHistory,
): Gate {
  if (isBundle(zone.name))
    return { result: 'skipped', detail: "a bundle's traffic is not counted" };
  const gate = judgeTraffic(traffic.samplesOf(wave, evidence.nowMs));
  if (gate.result !== 'passed' || !rollout.plan.isDnsOnly) return gate;
  return { result: 'skipped', detail: `${gate.detail}, which says nothing of the change` };
}

/** Until its slowest node had applied the trial. Null while one has not, or when that is unknown. */
function confirmedInMs(
  { evidence, zone }: RolloutSnapshot,
  { wave, nodes }: WaveMembers,
): number | null {
  let slowestMs: number | null = null;
  for (const { node, confirmed } of nodes) {
    const confirmation = evidence.reports.confirmationOf(node.id, wave.revision, zone.id);
    if (!confirmed || !confirmation) return null;
    slowestMs = Math.max(slowestMs ?? 0, confirmation.atMs - wave.atMs);
  }
  return slowestMs;
}

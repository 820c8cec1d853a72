import { isBundle, LIMITS, ROLLOUT_CAPABILITIES, readWaveSize } from '@tidemark/contracts';
import type { NodeEntry } from '../log/entry.ts';
import { nodeNumberOf } from '../log/rollout-roles.ts';
import { isSilent } from '../status/decide-status.ts';
import type { Evidence } from '../status/evidence.ts';
import { rejectionOf } from '../status/rejections.ts';
import { syncStatusOf } from '../status/sync-status.ts';
import { countsForRollout, type RolloutSnapshot } from './trial-nodes.ts';

const CONTROL_NODES = 20;

export interface NextWave {
  number: number;
  /** Empty when no node is fit to take the trial. */
  nodes: NodeEntry[];
  controls: NodeEntry[];
}

/** The nodes that shares are taken of. */
export function liveNodesOf(snapshot: RolloutSnapshot): NodeEntry[] {
  const { index, reports, timing } = snapshot.evidence;
  return index
    .nodesByName()
    .filter(
      (node) => countsForRollout(snapshot, node) && !isSilent(reports.silentForMs(node), timing),
    );
}

/** Null when the trial has reached as many nodes as the plan asks for. */
export function planNextWave(snapshot: RolloutSnapshot, live: NodeEntry[]): NextWave | null {
  const { evidence, rollout } = snapshot;
  const inTrial = new Set(rollout.waves.flatMap((wave) => wave.nodes));
  const reached = live.filter((node) => inTrial.has(nodeNumberOf(node)));
  const room = LIMITS.nodesPerRollout - inTrial.size;
  const hasTraffic = !isBundle(snapshot.zone.name);
  const lastNumber = rollout.waves.at(-1)?.number ?? 0;

  for (const [place, size] of rollout.plan.waves.entries()) {
    const wanted = Math.min(nodeCountOf(size, live.length) - reached.length, room);
    if (place < lastNumber || wanted <= 0) continue;
    const fit = fitNodes(snapshot, live).filter((node) => !inTrial.has(nodeNumberOf(node)));
    const ordered = inPickingOrder(snapshot, fit, reached);
    // From the far end, which later waves reach last.
    const controls = ordered
      .slice(wanted)
      .filter((node) => hasTraffic && hasCapability(evidence, node, ROLLOUT_CAPABILITIES.traffic))
      .slice(-CONTROL_NODES);
    return { number: place + 1, nodes: ordered.slice(0, wanted), controls };
  }
  return null;
}

/** At least one, so that a rollout with no live node is paused and not committed. */
function nodeCountOf(size: string, liveCount: number): number {
  const { amount, isShare } = readWaveSize(size);
  const count = isShare ? Math.ceil((amount * liveCount) / 100) : Math.min(amount, liveCount);
  return Math.max(1, count);
}

function hasCapability({ reports }: Evidence, node: NodeEntry, capability: string): boolean {
  return reports.of(node.id)?.report.capabilities.includes(capability) ?? false;
}

/** A node that is already failing would only abort or pause a change that is not to blame. */
function fitNodes({ evidence, rollout, zone }: RolloutSnapshot, live: NodeEntry[]): NodeEntry[] {
  const { reports, timing } = evidence;
  const healthy = live.filter((node) => {
    const { status, cursor } = syncStatusOf(evidence, node);
    const hasMissedPolls = (reports.silentForMs(node) ?? 0) > 2 * timing.pollIntervalMs;
    const isKeepingUp = cursor !== null && status !== 'lagging' && !hasMissedPolls;
    return isKeepingUp && !reports.of(node.id)?.report.error;
  });
  const capable = healthy.filter((node) =>
    rollout.plan.requires.every((needed) => hasCapability(evidence, node, needed)),
  );
  const accepting = capable.filter((node) => !rejectionOf(zone, node, reports.of(node.id)?.report));
  // When all of them reject the zone, it is the zone that is broken, and the trial may be its fix.
  return accepting.length > 0 ? accepting : capable;
}

function capabilityForChecks({ rollout: { plan }, zone }: RolloutSnapshot): string {
  if (isBundle(zone.name)) return ROLLOUT_CAPABILITIES.bundleChecks;
  const asksOnlyDns = plan.checks.length > 0 && plan.checks.every(({ type }) => type);
  return asksOnlyDns ? ROLLOUT_CAPABILITIES.dnsChecks : ROLLOUT_CAPABILITIES.checks;
}

/** Canaries first. Then one node of each pool, and then each pool in proportion to its size. */
function inPickingOrder(
  snapshot: RolloutSnapshot,
  fit: NodeEntry[],
  reached: NodeEntry[],
): NodeEntry[] {
  const { evidence, rollout } = snapshot;
  const capability = capabilityForChecks(snapshot);
  function isWantedForChecks(node: NodeEntry): boolean {
    return rollout.plan.prefersChecks && hasCapability(evidence, node, capability);
  }
  function rankOf(node: NodeEntry): number {
    if (node.canary) return 0;
    return isWantedForChecks(node) ? 1 : 2;
  }
  // Ids are random, so starting from the rollout's own gives each rollout other nodes first.
  const byId = fit.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const rotated = [
    ...byId.filter((node) => node.id >= rollout.id),
    ...byId.filter((node) => node.id < rollout.id),
  ];

  const poolSizes = countByPool([...fit, ...reached]);
  const taken = countByPool(reached);
  const candidates = rotated.map((node) => ({ node, rank: rankOf(node), poolShare: 0 }));
  for (const candidate of candidates.sort((a, b) => a.rank - b.rank)) {
    const { pool } = candidate.node;
    const earlier = taken.get(pool) ?? 0;
    candidate.poolShare = earlier / (poolSizes.get(pool) ?? 1);
    taken.set(pool, earlier + 1);
  }
  candidates.sort((a, b) => a.rank - b.rank || a.poolShare - b.poolShare);
  const ordered = candidates.map(({ node }) => node);

  // Otherwise canaries that only serve DNS could pass a broken origin through every wave.
  const checker = reached.some(isWantedForChecks) ? undefined : ordered.find(isWantedForChecks);
  return checker ? [checker, ...ordered.filter((node) => node !== checker)] : ordered;
}

function countByPool(nodes: NodeEntry[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { pool } of nodes) counts.set(pool, (counts.get(pool) ?? 0) + 1);
  return counts;
}

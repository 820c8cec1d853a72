import { type Rollout, type RolloutWave, shortName } from '@tidemark/contracts';
import type { RolloutRow } from './store.ts';

function describeWaves({ entry, node_names, progress }: RolloutRow): RolloutWave[] {
  return entry.plan.waves.map((size, place) => {
    const number = place + 1;
    const seen = progress.waves?.find((wave) => wave.number === number);
    return {
      size,
      nodes: node_names[number] ?? [],
      node_count: entry.waves.find((wave) => wave.number === number)?.nodes.length ?? 0,
      confirmed: seen?.confirmed ?? 0,
      confirmed_in_ms: seen?.confirmed_in_ms ?? null,
      gates: seen?.gates ?? null,
    };
  });
}

export function describeRollout(row: RolloutRow, zoneName: string): Rollout {
  const { entry, progress } = row;
  const { state, plan, ended } = entry;
  const withdrawn = state === 'aborted' && entry.deleted;
  const isWithdrawing = state === 'aborted' && !withdrawn;
  const inWaves = Object.values(row.node_names).flat();
  return {
    id: entry.id,
    zone_id: entry.zoneId,
    zone: shortName(zoneName),
    state,
    why: entry.why,
    author: row.author,
    reason: row.reason,
    created_at: new Date(entry.started.atMs).toISOString(),
    ended_at: ended && new Date(ended.atMs).toISOString(),
    base_version: entry.baseVersion,
    diff: row.diff,
    bake_seconds: plan.bakeMs / 1000,
    manual: plan.manual,
    checks: plan.checks,
    wave: entry.waves.at(-1)?.number ?? 0,
    waves: describeWaves(row),
    bake_left_seconds: state === 'running' ? (progress.bake_left_seconds ?? null) : null,
    other_nodes: progress.other_nodes ?? null,
    version: entry.version,
    change_id: row.change_id,
    withdrawn,
    withdrawn_in_ms: withdrawn && ended ? entry.atMs - ended.atMs : null,
    withdrawing_from: isWithdrawing ? (progress.withdrawing_from ?? inWaves) : [],
    dry_run: false,
    notices: [],
  };
}

import { describeCaches } from '@tidemark/client';
import { count, quote } from '../words.ts';
import type { Report } from './report.ts';

/** What the verdict does not cover. */
export function describeCaveats(report: Report): string[] {
  const caches = describeCaches(report);
  return [
    ...describeDrained(report),
    ...describeEmptyPools(report),
    ...describeRollout(report),
    ...(caches ? [caches] : []),
  ];
}

function describeDrained({ drained, summary, version }: Report): string[] {
  if (drained.length === 0) return [];
  const lines = drained.map(({ name, status, has_version, maintenance }) => {
    const confirmation = `${has_version ? 'has' : 'has not'} confirmed version ${version}`;
    const state = status === 'retiring' ? 'may still serve the zone' : confirmation;
    const reason = maintenance?.reason ? `, reason ${quote(maintenance.reason)}` : '';
    return `- ${name} (${status}): ${state}; drained until ${maintenance?.until}${reason}`;
  });
  const unnamed = summary.drained - drained.length;
  if (unnamed > 0) lines.push(`- and ${unnamed} more`);
  return [`The verdict leaves out ${count(summary.drained, 'drained node')}:`, ...lines];
}

function describeEmptyPools({ empty_pools: pools, summary }: Report): string[] {
  // With no node at all, the verdict itself says so.
  if (pools.length === 0 || summary.serving === 0) return [];
  const subject = pools.length === 1 ? `Pool ${pools[0]} has` : `Pools ${pools.join(', ')} have`;
  return [`${subject} no node, so nothing is served there.`];
}

function describeRollout({ rollout, trial_count }: Report): string[] {
  const lines: string[] = [];
  if (rollout) {
    const state =
      rollout.state === 'aborted'
        ? 'is aborted but not withdrawn yet: some nodes may still serve its change'
        : `is ${rollout.state}: its change is not a version yet, and this verdict does not cover it`;
    lines.push(`Rollout ${rollout.id} ${state}. See zone_rollouts.`);
  }
  // Also without `rollout`: a replaced one can be left on a node after its successor has finished.
  if (trial_count > 0) {
    lines.push(`A rollout's edits are served on top of the zone by ${count(trial_count, 'node')}.`);
  }
  return lines;
}

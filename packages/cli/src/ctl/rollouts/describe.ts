import { describeEmptyWave, gatesOf } from '@tidemark/client';
import { count, type Gate, printable, type Rollout, type RolloutWave } from '@tidemark/contracts';
import { formatDuration, listNames } from '../terminal/format.ts';
import type { Colors } from '../terminal/output.ts';
import { alignColumns, type Cell, indent } from '../terminal/table.ts';

const COLOR = {
  passed: 'green',
  completed: 'green',
  pending: 'yellow',
  running: 'yellow',
  inconclusive: 'yellow',
  paused: 'yellow',
  failed: 'red',
  aborted: 'red',
  skipped: 'dim',
} as const;

export function coloredCell(colors: Colors, text: Gate['result'] | Rollout['state']): Cell {
  return { text, paint: colors[COLOR[text]] };
}

/** Names a few nodes, and counts many. */
export function nameNodes(names: string[], total = names.length): string {
  return total <= 5 ? listNames(names) : count(total, 'node');
}

/** For an aborted rollout. */
export function describeWithdrawal(rollout: Rollout): string {
  const { withdrawn, withdrawn_in_ms, withdrawing_from, other_nodes, waves } = rollout;
  if (!withdrawn) {
    const nodes = withdrawing_from.length > 0 ? listNames(withdrawing_from) : 'its nodes';
    return `Not withdrawn yet: it waits for ${nodes} to confirm, or to be revoked.`;
  }
  const names = waves.flatMap((wave) => wave.nodes);
  const total = waves.reduce((sum, wave) => sum + wave.node_count, 0);
  if (total === 0) return 'No node ever had it.';
  const took = `Withdrawn from ${nameNodes(names, total)} in ${formatDuration(withdrawn_in_ms ?? 0)}.`;
  if (!other_nodes) return took;
  return `${took} The other ${other_nodes === 1 ? 'node' : count(other_nodes, 'node')} never had it.`;
}

/** One sentence on where it stands. */
export function describeState(rollout: Rollout): string {
  const { state, why, wave, waves, bake_left_seconds: leftSeconds } = rollout;
  const cause = why === null ? '' : ` ${why.replace(/\.$/, '')}.`;
  // A person's doing is already put as "Aborted by ci".
  const after = (verb: string): string =>
    why?.startsWith(`${verb} by `) ? cause.trimStart() : `${verb}.${cause}`;
  switch (state) {
    case 'completed':
      return `Completed as version ${rollout.version}.${cause}`;
    case 'aborted':
      return `${after('Aborted')} ${describeWithdrawal(rollout)}`;
    case 'paused':
      return `${after('Paused')} Go on with: rollouts resume|promote|abort ${rollout.zone}`;
    case 'running': {
      if (wave === 0) return 'Picking the first wave.';
      const baking =
        leftSeconds === null ? '' : `; ${formatDuration(leftSeconds * 1000)} left to watch it`;
      return `In wave ${wave} of ${waves.length}${baking}.`;
    }
  }
}

export function formatGates(colors: Colors, wave: RolloutWave): string[] {
  const rows = gatesOf(wave).map(({ name, result, detail }) => [
    name,
    coloredCell(colors, result),
    detail,
  ]);
  return indent(alignColumns(rows));
}

export function formatWaves(colors: Colors, rollout: Rollout): string[] {
  return rollout.waves.flatMap((wave, place) => {
    const title = colors.bold(`Wave ${place + 1} (${wave.size}):`);
    if (wave.node_count > 0) {
      const more = wave.node_count - wave.nodes.length;
      const names = listNames(wave.nodes) + (more > 0 ? ` (${wave.node_count} in all)` : '');
      return [`${title} ${printable(names)}`, ...formatGates(colors, wave)];
    }
    return [`${title} ${describeEmptyWave(rollout, place + 1)}`];
  });
}

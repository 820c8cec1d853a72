import type { History } from '../history.ts';
import { nodesReached, periodsByEdit, rolloutRowsOf, sharedMs } from './rollout-facts.ts';
import type { Finding } from './truth.ts';

/** A node serves a rollout's edit only once a wave has reached it, or the edit is a version. */
export function strayTrials({ timelines, nodes }: History): Finding[] {
  const rows = timelines.flatMap(({ log }) => rolloutRowsOf(log));
  const versions = timelines.flatMap(({ log }) => log.filter((row) => row.kind === 'zone'));
  return nodes.flatMap((node) =>
    [...periodsByEdit(node)].flatMap(([edit, [{ fromMs: atMs }]]) => {
      const wasReached = rows.some(
        (row) => row.edit === edit && row.atMs <= atMs && nodesReached(row).includes(node.id),
      );
      if (wasReached || versions.some((row) => row.write === edit && row.atMs <= atMs)) return [];
      return [{ atMs, detail: `${node.name} served ${edit}, and no wave had reached it` }];
    }),
  );
}

/** No node serves a withdrawn rollout's edit, then or later, unless a restore undoes that. */
export function falseWithdrawals({ timelines, nodes }: History): Finding[] {
  return nodes.flatMap((node) => {
    const served = periodsByEdit(node);
    return timelines.flatMap(({ log, fromMs, untilMs }) =>
      rolloutRowsOf(log).flatMap(({ withdrawn, edit, atMs }) => {
        const since = { fromMs: Math.max(atMs, fromMs), untilMs };
        if (!withdrawn || sharedMs(served.get(edit) ?? [], since) === 0) return [];
        return [{ atMs, detail: `${edit} was called withdrawn, and ${node.name} served it after` }];
      }),
    );
  });
}

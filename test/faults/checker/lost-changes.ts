import type { History } from '../history.ts';
import { type Finding, Truth } from './truth.ts';

/**
 * Every acknowledged change is in the database as it stood at the next restore, or at the end.
 * So a restore excuses only its absence afterwards.
 */
export function lostChanges(history: History): Finding[] {
  const truth = new Truth(history);
  const changes = history.changes.filter((change) => truth.rowsOfChange(change).length === 0);
  const moves = history.moves.filter((move) => truth.rowsOfMove(move).length === 0);
  return [
    ...changes.map(({ write, version, untilMs }) => ({
      atMs: untilMs,
      detail: `${write} was acknowledged as version ${version}, which the database lacks`,
    })),
    ...moves.map(({ nodeId, pool, untilMs }) => ({
      atMs: untilMs,
      detail: `the move of node ${nodeId} to ${pool} was acknowledged and not made`,
    })),
  ];
}

/** However often a write was sent, no database holds two versions made by it. */
export function repeatedChanges({ timelines }: History): Finding[] {
  return timelines.flatMap(({ log, restoredTo }) => {
    const seen = new Set<string>();
    return log
      .filter((row) => row.kind === 'zone')
      .filter(({ write }) => seen.has(write) || !seen.add(write))
      .filter(({ revision }) => revision > restoredTo)
      .map(({ atMs, write }) => ({ atMs, detail: `${write} made a second version` }));
  });
}

import { EDIT_PREFIX } from '../edits.ts';
import type { History, Round, Settlement } from '../history.ts';
import { unsettled } from './convergence.ts';

/** Rollouts go on by themselves, so they commit and abort after the writers have stopped. */
export function lateChanges(
  { zones, aborts }: Settlement,
  healedAtMs: number,
): Settlement['aborts'] {
  const commits = zones.filter(({ write }) => write.startsWith(EDIT_PREFIX));
  return [...commits, ...aborts].filter(({ atMs }) => atMs > healedAtMs);
}

/** The time that a later change takes is not that of recovery. */
export function withoutLateChanges(settlement: Settlement, healedAtMs: number): Settlement {
  const lateIds = lateChanges(settlement, healedAtMs).map(({ id }) => id);
  const isKept = (zoneId: string): boolean => !lateIds.includes(zoneId);
  return {
    ...settlement,
    zones: settlement.zones.filter(({ id }) => isKept(id)),
    answers: settlement.answers.filter(({ zone_id }) => isKept(zone_id)),
    rollouts: settlement.rollouts.filter(({ zoneId }) => isKept(zoneId)),
    nodes: settlement.nodes.map((node) => {
      const kept = Object.entries(node.contents).filter(([zoneId]) => isKept(zoneId));
      return { ...node, contents: Object.fromEntries(kept) };
    }),
  };
}

/** Everything agrees that does not wait for a change which a rollout made after the faults. */
export function hasRecovered(
  history: History,
  settlement: Settlement,
  healedAtMs: number,
  previous?: Round,
): boolean {
  const earlier = withoutLateChanges(settlement, healedAtMs);
  // A node is called synced only when it has that change too.
  const maySyncLater = earlier.zones.length < settlement.zones.length;
  return unsettled(history, earlier, previous, { maySyncLater }).length === 0;
}

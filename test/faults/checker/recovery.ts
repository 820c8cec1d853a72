import { EDIT_PREFIX } from '../edits.ts';
import type { History, LoggedZone, Round, Settlement } from '../history.ts';
import { unsettled } from './convergence.ts';

/** Rollouts go on by themselves, so they make versions after the writers have stopped. */
export function lateCommits({ zones }: Settlement, healedAtMs: number): LoggedZone[] {
  return zones.filter(({ write, atMs }) => write.startsWith(EDIT_PREFIX) && atMs > healedAtMs);
}

/** The time that a later version takes is not that of recovery. */
export function withoutLateCommits(settlement: Settlement, healedAtMs: number): Settlement {
  const lateIds = lateCommits(settlement, healedAtMs).map(({ id }) => id);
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

/** Everything agrees that does not wait for a version which a rollout made after the faults. */
export function hasRecovered(
  history: History,
  settlement: Settlement,
  healedAtMs: number,
  previous?: Round,
): boolean {
  const earlier = withoutLateCommits(settlement, healedAtMs);
  // A node is called synced only when it has that version too.
  const maySyncLater = earlier.zones.length < settlement.zones.length;
  return unsettled(history, earlier, previous, { maySyncLater }).length === 0;
}

import { LIMITS, type PropagationQuery } from '@tidemark/contracts';
import {
  blocksVerdict,
  decide,
  hasUnconfirmedRemoval,
  type StatusRow,
  statusRowOf,
  type ZoneSnapshot,
} from '@tidemark/core';
import { Wakeup } from '@tidemark/runtime';
import type { View } from '../view.ts';
import type { QuerySnapshot, ZoneQuery } from './zone-query.ts';

// A node can go offline or come back, and so change a verdict, with no change of its report.
const RECHECK_MS = 250;

type Until = PropagationQuery['until'];

function isOver(snapshot: ZoneSnapshot, until: Until): boolean {
  const { outcome, propagated } = decide(snapshot);
  return until === 'outcome' ? outcome !== 'waiting' : propagated;
}

function isBlocking(
  { zone, question }: ZoneSnapshot,
  row: StatusRow | null,
  until: Until,
): boolean {
  if (!row) return false;
  if (blocksVerdict(zone, row, question)) return true;
  return until === 'outcome' && hasUnconfirmedRemoval(row, question);
}

/** Returns the last snapshot, once the wait is over, the time is up or the signal aborts. */
export async function waitForVerdict(
  view: View,
  zoneQuery: ZoneQuery,
  { wait, until }: PropagationQuery,
  signal: AbortSignal,
): Promise<QuerySnapshot> {
  const deadlineMs = performance.now() + Math.min(wait, LIMITS.waitSeconds * 1000);
  const leftMs = (): number => (signal.aborted ? 0 : deadlineMs - performance.now());
  const wakeup = new Wakeup();
  const wake = (): void => wakeup.wake();

  /** Watches one blocking node at a time, so that a report costs the same in any fleet. */
  async function untilUnblocked(snapshot: ZoneSnapshot): Promise<void> {
    const { zone, question } = snapshot;
    const nodes = snapshot.evidence.index.nodesByName();
    const rejections = snapshot.evidence.index.rejections.get(zone.id);
    const blocking = snapshot.rows.filter((row) => isBlocking(snapshot, row, until));
    do {
      await wakeup.sleep(Math.min(leftMs(), RECHECK_MS), signal);
      const evidence = view.evidence();
      const { index } = evidence;
      if (index !== snapshot.evidence.index || index.nodesByName() !== nodes) return;
      if (zoneQuery.currentZone(index) !== zone || index.rejections.get(zone.id) !== rejections)
        return;
      for (let last = blocking.at(-1); last; last = blocking.at(-1)) {
        if (isBlocking(snapshot, statusRowOf(evidence, zone, last.node, question), until)) break;
        blocking.pop();
      }
    } while (blocking.length > 0 && leftMs() > 0);
  }

  view.on('change', wake);
  try {
    for (;;) {
      let snapshot = zoneQuery.snapshot();
      const mayEnd = (): boolean => leftMs() <= 0 || isOver(snapshot, until);
      if (mayEnd()) {
        if (snapshot.question.version >= snapshot.zone.version) return snapshot;
        // Only now, since in a busy zone it would cost config a query for each change.
        snapshot = await zoneQuery.fullSnapshot();
        if (mayEnd()) return snapshot;
      }
      await untilUnblocked(snapshot);
      await zoneQuery.refresh();
    }
  } finally {
    view.off('change', wake);
  }
}

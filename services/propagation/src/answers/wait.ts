import { LIMITS, type PropagationQuery } from '@tidemark/contracts';
import {
  holdsBack,
  isPropagated,
  type Look,
  owesRetirement,
  type Standing,
  standingOf,
  waitOutcome,
} from '@tidemark/core';
import { Wakeup } from '@tidemark/runtime';
import type { View } from '../view.ts';
import type { Inquiry, InquiryLook } from './inquiry.ts';

// Silence, and its end, change a verdict without any report changing.
const LOOK_AGAIN_MS = 250;

type Until = PropagationQuery['until'];

function isOver(look: Look, until: Until): boolean {
  return until === 'outcome' ? waitOutcome(look) !== 'waiting' : isPropagated(look);
}

function isInTheWay({ zone, question }: Look, standing: Standing | null, until: Until): boolean {
  if (!standing) return false;
  if (holdsBack(zone, standing, question)) return true;
  return until === 'outcome' && owesRetirement(standing, question);
}

/** Looks until the wait is over, the time is up or the signal aborts, and returns the last look. */
export async function waitForVerdict(
  view: View,
  inquiry: Inquiry,
  { wait, until }: PropagationQuery,
  signal: AbortSignal,
): Promise<InquiryLook> {
  const deadlineMs = performance.now() + Math.min(wait, LIMITS.waitSeconds * 1000);
  const leftMs = (): number => (signal.aborted ? 0 : deadlineMs - performance.now());
  const wakeup = new Wakeup();
  const wake = (): void => wakeup.wake();

  /** Watches one node in the way at a time, so that a report costs the same in any fleet. */
  async function untilTheWayMayBeClear(look: Look): Promise<void> {
    const nodes = look.evidence.index.nodesByName();
    const inTheWay = look.standings.filter((standing) => isInTheWay(look, standing, until));
    do {
      await wakeup.sleep(Math.min(leftMs(), LOOK_AGAIN_MS), signal);
      const evidence = view.evidence();
      const { index } = evidence;
      if (index !== look.evidence.index || index.nodesByName() !== nodes) return;
      if (inquiry.currentZone(index) !== look.zone) return;
      for (let last = inTheWay.at(-1); last; last = inTheWay.at(-1)) {
        if (isInTheWay(look, standingOf(evidence, look.zone, last.node), until)) break;
        inTheWay.pop();
      }
    } while (inTheWay.length > 0 && leftMs() > 0);
  }

  view.on('change', wake);
  try {
    for (;;) {
      const look = inquiry.look();
      if (isOver(look, until) || leftMs() <= 0) return look;
      await untilTheWayMayBeClear(look);
      await inquiry.refresh();
    }
  } finally {
    view.off('change', wake);
  }
}

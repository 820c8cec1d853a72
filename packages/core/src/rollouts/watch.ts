import type { Timing } from '../status/decide-status.ts';
import { awaitedNodes, type Deadlines } from './gates.ts';
import type { RolloutSnapshot, TrialNode } from './trial-nodes.ts';

/** After a longer gap between two looks, the watcher itself was away. */
const LONGEST_STEP_MS = 1000;

/**
 * How long the current wave has been watched. Time counts only while gateways record polls and
 * the watcher runs. Starting again from nothing is always safe: it only makes a wave take longer.
 */
export interface Watch extends Deadlines {
  /** When this changes, the watch starts again. */
  subject: string;
  clockMs: number;
  /** Null until every node has confirmed. */
  bakedMs: number | null;
  isBaking: boolean;
  /** Since it last was baking. */
  waitedMs: number;
}

/** A node that does not hold its polls needs two of them to confirm. */
function confirmTimeoutMs({ laggingAfterMs, pollIntervalMs }: Timing): number {
  return Math.max(laggingAfterMs, 3 * pollIntervalMs);
}

export function advanceWatch(
  { evidence, rollout }: RolloutSnapshot,
  nodes: TrialNode[],
  previous: Watch | undefined,
): Watch {
  const { epoch, gap, clockMs = 0 } = evidence.reports.recording ?? {};
  // A restore reuses revisions, so the wave's time is part of its name.
  const { revision, atMs } = rollout.waves.at(-1) ?? {};
  const subject = `${revision} ${atMs} ${rollout.isResumed} ${epoch} ${gap?.atMs}`;
  const before = previous?.subject === subject ? previous : undefined;
  const stepMs = before ? Math.min(Math.max(clockMs - before.clockMs, 0), LONGEST_STEP_MS) : 0;

  const isConfirmed = awaitedNodes(nodes, null).length === 0;
  let { bakedMs = null, bakeEndClockMs = null } = before ?? {};
  if (isConfirmed) bakedMs = (bakedMs ?? 0) + (before?.isBaking ? stepMs : 0);
  const skipsBake = rollout.isResumed || rollout.waves.length === 0;
  if (isConfirmed && (skipsBake || (bakedMs ?? 0) >= rollout.plan.bakeMs))
    bakeEndClockMs ??= clockMs;

  const isBaking = isConfirmed && bakeEndClockMs === null;
  const waitedMs = isBaking ? 0 : (before?.waitedMs ?? 0) + stepMs;
  const isOverdue = waitedMs > confirmTimeoutMs(evidence.timing);
  return { subject, clockMs, bakedMs, isBaking, bakeEndClockMs, waitedMs, isOverdue };
}

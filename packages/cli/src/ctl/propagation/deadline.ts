import { LONGEST_TIMER_MS } from '@tidemark/timing';

const SHORTEST_MS = 1000;

/** Aborts when a wait's time is up. A wait of 0 asks once, so it has no deadline. */
export function deadlineSignal(timeoutMs: number): AbortSignal | undefined {
  if (timeoutMs === 0) return undefined;
  return AbortSignal.timeout(Math.min(Math.max(timeoutMs, SHORTEST_MS), LONGEST_TIMER_MS));
}

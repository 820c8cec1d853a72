/** For this long after a zone changes, every change of its rows is published. */
export const RECENT_MS = 15 * 60_000;
/** Keeps a round short, so that a backlog does not hold up answers and time-driven events. */
export const COMPARISONS_PER_ROUND = 40_000;
/** What a zone counts against that, beside one for each of its nodes. */
export const COMPARISONS_PER_ZONE = 10;

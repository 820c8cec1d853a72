import type { TimingInForce } from '@tidemark/contracts';
import type { Timing } from '@tidemark/core';

const MAX_REMEMBERED_SECONDS = 1000;

// The rows of a large fleet share a few seconds between them, and formatting a date is slow.
const formatted = new Map<number, string>();

/** UTC in whole seconds, the only form that jq's `fromdate` reads. */
export function wholeSecondTime(atMs: number): string {
  const seconds = Math.floor(atMs / 1000);
  let text = formatted.get(seconds);
  if (text === undefined) {
    if (formatted.size >= MAX_REMEMBERED_SECONDS) formatted.clear();
    text = new Date(seconds * 1000).toISOString().replace('.000Z', 'Z');
    formatted.set(seconds, text);
  }
  return text;
}

export function optionalTime(atMs: number | null | undefined): string | null {
  return typeof atMs === 'number' ? wholeSecondTime(atMs) : null;
}

export function timingInForce(timing: Timing): TimingInForce {
  return {
    poll_interval_seconds: timing.pollIntervalMs / 1000,
    lagging_after_seconds: timing.laggingAfterMs / 1000,
    offline_after_seconds: timing.offlineAfterMs / 1000,
  };
}

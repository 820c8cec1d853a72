import type { ZoneState } from './zone-states.ts';

const RETRIES_PER_ROUND = 16;

export function dueAtMs(entry: ZoneState): number {
  return entry.failure?.retryAtMs ?? 0;
}

export function dueForRetry(entries: ZoneState[]): ZoneState[] {
  const nowMs = performance.now();
  const due = entries.filter((entry) => dueAtMs(entry) <= nowMs);
  return due.sort((a, b) => dueAtMs(a) - dueAtMs(b)).slice(0, RETRIES_PER_ROUND);
}

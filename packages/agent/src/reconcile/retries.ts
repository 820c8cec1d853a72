import { isPutOffReason } from '../edges/driver.ts';
import type { ZoneState } from './zone-states.ts';

const RETRIES_PER_ROUND = 16;
export const PUT_OFF_MS = 100;

export function dueAtMs(entry: ZoneState): number {
  return entry.failure?.retryAtMs ?? 0;
}

/** It has not been refused, only put off. */
export function isPutOff({ failure }: ZoneState): boolean {
  return isPutOffReason(failure?.reason);
}

/** Those that were put off go together, since most of them will pass. */
export function dueForRetry(entries: ZoneState[]): ZoneState[] {
  const nowMs = performance.now();
  const due = entries.filter((entry) => dueAtMs(entry) <= nowMs);
  if (due.some(isPutOff))
    return entries.filter((entry) => isPutOff(entry) && dueAtMs(entry) <= nowMs + PUT_OFF_MS);
  return due.sort((a, b) => dueAtMs(a) - dueAtMs(b)).slice(0, RETRIES_PER_ROUND);
}

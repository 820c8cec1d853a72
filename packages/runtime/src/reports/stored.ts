import type { Rejection } from '@tidemark/contracts';

// The JSON that Redis holds. Fields may be added, but never renamed or removed.

export interface StoredReport {
  /** A cursor, or '' for none. */
  applied: string;
  rejected: Rejection[];
  error: string | null;
  agent_version: string | null;
}

export interface StoredSighting {
  at: number;
  clock: number;
  cloned_at?: number;
  offered_from?: number;
  offered_to?: number;
}

/** A confirmation's `before` when the node had no report on record. */
export const NO_EARLIER_REPORT = '?';

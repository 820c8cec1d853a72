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
  lapsed?: string;
  lapsed_at?: number;
}

/** In place of a cursor: there was no report on record, or none that a cursor alone describes. */
export const UNKNOWN_CURSOR = '?';

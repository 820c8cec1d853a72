import type { Overwrite } from '@tidemark/contracts';
import type { ZoneEntry } from '../log/entry.ts';
import type { Evidence } from './evidence.ts';
import type { Scope, StatusRow } from './status-row.ts';

export interface Question extends Scope {
  version: number;
  ignoreOffline: boolean;
  /** The change that was meant is not in this history, so `version` names another one, or none. */
  isChangeLost?: boolean;
  /** Only config can tell. */
  overwrittenBy?: Overwrite['overwritten_by'];
}

/** A zone's nodes at one instant, and what was asked about them. */
export interface ZoneSnapshot {
  evidence: Evidence;
  zone: ZoneEntry;
  rows: StatusRow[];
  /** How many nodes have confirmed and are in service, but have no row because another stands for them. */
  omitted?: number;
  question: Question;
}

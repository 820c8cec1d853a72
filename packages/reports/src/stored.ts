import type { Rejection, TrialReport } from '@tidemark/contracts';
import type { EndedRejection, Heartbeat } from '@tidemark/core';

// What Redis holds. A release that changes these forms must also rename a key, so that it is rebuilt.
// What each poll writes is fields joined by spaces, which Lua handles several times faster than JSON.

/** As JSON. */
export interface StoredReport {
  /** A cursor, or '' for none. */
  applied: string;
  /** The organisations whose zones `applied` does not speak for. */
  except_orgs?: string[];
  pending_orgs?: string[];
  rejected: Rejection[];
  error: string | null;
  agent_version: string | null;
  capabilities?: string[];
  capabilities_tag?: string;
  roles?: string[];
  evidence?: string;
  bundle_evidence?: string;
  trials?: TrialReport[];
}

/** A node's optional state: clone detection, whole copies and its cleared cursor. JSON, or '' for none. */
export interface StoredExtras {
  /** The boot ids that were replaced lately, and the recording clock at the last such switch. */
  boots?: string[];
  switched_clock?: number;
  cloned_at?: number;
  /** On the recording clock. */
  cloned_until?: number;
  /** By the id of a rejected zone. */
  whole_copies?: Record<string, true>;
  cleared_cursor?: string;
  cleared_at?: number;
}

export interface StoredConfirmation {
  nodeId: string;
  before: string;
  after: string;
  ended: readonly EndedRejection[];
}

/** One batch's confirmations. Its id is `0-` and the number of the last. */
export type StoredBatch = [id: string, fields: ['at', atMs: string, 'lines', lines: string]];

/** The strings are lists joined by newlines. Each list of node ids goes with the list after it. */
export type StoredPage = [
  heading: [
    epoch: string,
    sinceMs: string,
    gapAtMs: string,
    gapClockMs: string,
    clockMs: string,
    oldestSequence: string,
    lastBatch: string,
    isLastPage: number,
  ],
  nodeIds: string[],
  heartbeats: string,
  reporterIds: string,
  reports: string,
  confirmations: StoredBatch[],
];

/** In place of a cursor: there was no report on record, or none that a cursor alone describes. */
export const UNKNOWN_CURSOR = '?';

/** Batch that last changed the report, time, clock, seq, digest, boot id, previous boot id, extras. */
const HEARTBEAT = /^\d+ (\d+) (\d+) \d* \S* \S* \S* (.*)$/s;
/** Node id, cursor before, cursor after, and ended rejections as JSON, or '' for none. */
const CONFIRMATION = /^(\S+) (\S*) (\S*) (.*)$/s;
const NONE_ENDED: readonly EndedRejection[] = [];

function fieldsOf(pattern: RegExp, line: string): string[] {
  const fields = pattern.exec(line);
  if (!fields) throw new Error(`Redis holds a line that this release cannot read: ${line}`);
  return fields;
}

export function parseHeartbeat(line: string): { heartbeat: Heartbeat; extras: string } {
  const [, atMs, clockMs, extras = ''] = fieldsOf(HEARTBEAT, line);
  const heartbeat = { atMs: Number(atMs), clockMs: Number(clockMs) };
  return { heartbeat, extras };
}

export function parseConfirmation(line: string): StoredConfirmation {
  const [, nodeId = '', before = '', after = '', ended] = fieldsOf(CONFIRMATION, line);
  return { nodeId, before, after, ended: ended ? JSON.parse(ended) : NONE_ENDED };
}

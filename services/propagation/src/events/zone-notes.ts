import {
  type NodeStatus,
  type StatusChange,
  statusSubjects,
  type ZoneRejection,
} from '@tidemark/contracts';
import {
  type Evidence,
  endRevision,
  type NodeEntry,
  type Standing,
  type Stint,
  standingOf,
  type ZoneEntry,
} from '@tidemark/core';
import { rejectionInRow } from '../answers/propagation-answer.ts';
import { type StatusEvent, stamp } from './event.ts';
import { impliedStatus, type NodeNote } from './node-notes.ts';

// NATS stops at 1 MB, and one character can take six bytes of JSON.
const BYTES_PER_EVENT = 512 * 1024;
const BYTES_PER_CHANGE = 180;
const BYTES_PER_CHARACTER = 6;

export interface Row {
  status: NodeStatus | null;
  appliedVersion: number | null;
  rejection: ZoneRejection | null;
}

/** What subscribers have been told about a zone. Only nodes that are an exception have a row. */
export interface ZoneNote {
  /**
   * `opening`: it has changed, and that is still to be told. `open`: every change is told.
   * `closed`: it is propagated or old, and only rejections are told.
   */
  stage: 'opening' | 'open' | 'closed';
  /** A node that had to serve the zone at `revision` and has no row is converged on `version`. */
  version: number;
  revision: number;
  rows: Map<string, Row>;
  /** Nodes that have just reported a rejection of it, and are still to be compared. */
  rejecting: Set<string>;
  /** When the first pending node turns lagging. */
  dueAtMs: number;
}

export interface ZoneReview {
  evidence: Evidence;
  nodeNotes: ReadonlyMap<string, NodeNote>;
  zone: ZoneEntry;
  note: ZoneNote;
}

const NOT_LISTED: Row = { status: null, appliedVersion: null, rejection: null };

export function newZoneNote(stage: ZoneNote['stage'], version: number, revision: number): ZoneNote {
  const dueAtMs = Number.POSITIVE_INFINITY;
  return { stage, version, revision, rows: new Map(), rejecting: new Set(), dueAtMs };
}

/** Compares every node, and moves the note on to the zone's present version. */
export function reviewWholeZone(review: ZoneReview): StatusEvent[] {
  const { evidence, zone, note } = review;
  const { nodes, head } = evidence.index;
  const next = newZoneNote('open', zone.version, head.revision);
  const deleted = [...note.rows.keys()].filter((id) => !nodes.byId(id));
  const nodeIds = evidence.index.nodesByName().map((node) => node.id);
  const events = compare(review, [...nodeIds, ...deleted], next);
  Object.assign(note, next);
  return events;
}

export function reviewNodesOfZone(review: ZoneReview, nodeIds: Iterable<string>): StatusEvent[] {
  return compare(review, nodeIds, review.note);
}

export function isSettled({ rows }: ZoneNote): boolean {
  for (const { status } of rows.values()) {
    if (status !== null && status !== 'converged' && status !== 'revoked') return false;
  }
  return true;
}

export function closeZoneNote(note: ZoneNote): void {
  note.stage = 'closed';
  note.rows = new Map([...note.rows].filter(([, row]) => row.rejection !== null));
}

function compare(review: ZoneReview, nodeIds: Iterable<string>, next: ZoneNote): StatusEvent[] {
  const { evidence, zone, note } = review;
  const changes: StatusChange[] = [];
  for (const nodeId of nodeIds) {
    const node = evidence.index.nodes.byId(nodeId);
    const standing = node ? standingOf(evidence, zone, node) : null;
    const row = toRow(standing);
    const told = note.rows.get(nodeId) ?? (node ? impliedRow(review, node, row) : NOT_LISTED);
    if (isWorthTelling(next, told, row)) {
      const { status: to, appliedVersion: applied_version, rejection } = row;
      changes.push({ node_id: nodeId, from: told.status, to, applied_version, rejection });
    }

    if (node && needsRow(next, zone, node, row)) next.rows.set(nodeId, row);
    else next.rows.delete(nodeId);
    if (standing?.status === 'pending' && standing.pendingSinceMs !== null) {
      const dueAtMs = standing.pendingSinceMs + evidence.timing.laggingAfterMs;
      next.dueAtMs = Math.min(next.dueAtMs, dueAtMs);
    }
  }
  return toEvents(zone, changes, evidence.nowMs);
}

function toRow(standing: Standing | null): Row {
  if (!standing) return NOT_LISTED;
  const { status, appliedVersion } = standing;
  return { status, appliedVersion, rejection: rejectionInRow(standing) };
}

function covers(stint: Stint, revision: number): boolean {
  return stint.from.revision <= revision && revision < endRevision(stint);
}

function wasInPool(zone: ZoneEntry, pool: string | undefined, revision: number): boolean {
  return zone.stints.some((stint) => stint.pool === pool && covers(stint, revision));
}

function hadToServe(zone: ZoneEntry, node: NodeEntry, revision: number): boolean {
  return wasInPool(zone, node.stints.find((stint) => covers(stint, revision))?.pool, revision);
}

function impliedRow({ nodeNotes, zone, note }: ZoneReview, node: NodeEntry, now: Row): Row {
  const converged: Row = { status: 'converged', appliedVersion: note.version, rejection: null };
  if (note.stage === 'open') return hadToServe(zone, node, note.revision) ? converged : NOT_LISTED;

  // By the pool that was published, not the log's: a move and a move back may have had no event.
  const published = nodeNotes.get(node.id);
  if (!wasInPool(zone, published?.pool, note.revision)) return NOT_LISTED;
  const status = impliedStatus(published);
  const isBehindElsewhere = status === 'lagging' || status === 'pending';
  if (status === 'converged' || (isBehindElsewhere && now.appliedVersion === note.version)) {
    return converged;
  }
  // Node events carry no versions, so one that has not moved past the note is no news.
  const isUnmoved = (now.appliedVersion ?? 0) <= note.version;
  return { status, appliedVersion: isUnmoved ? now.appliedVersion : note.version, rejection: null };
}

function needsRow(note: ZoneNote, zone: ZoneEntry, node: NodeEntry, row: Row): boolean {
  if (note.stage === 'closed') return row.rejection !== null;
  if (!hadToServe(zone, node, note.revision)) return row.status !== null;
  return row.status !== 'converged' || row.appliedVersion !== note.version;
}

function isWorthTelling(note: ZoneNote, told: Row, row: Row): boolean {
  if (told.status === null && row.status === null) return false;
  const isSameRejection =
    told.rejection?.version === row.rejection?.version &&
    told.rejection?.reason === row.rejection?.reason;
  if (!isSameRejection) return true;
  if (note.stage === 'closed') return told.status === 'pending' && row.status === 'lagging';
  return told.status !== row.status || told.appliedVersion !== row.appliedVersion;
}

function toEvents(zone: ZoneEntry, changes: StatusChange[], nowMs: number): StatusEvent[] {
  const batches: StatusChange[][] = [];
  let bytes = BYTES_PER_EVENT;
  for (const change of changes) {
    if (bytes >= BYTES_PER_EVENT) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(change);
    bytes += BYTES_PER_CHANGE + (change.rejection?.reason.length ?? 0) * BYTES_PER_CHARACTER;
  }
  return batches.map((batch) => ({
    subject: statusSubjects.changed(zone.orgId, zone.id),
    body: { ...stamp(nowMs), zone_id: zone.id, desired_version: zone.version, changes: batch },
  }));
}

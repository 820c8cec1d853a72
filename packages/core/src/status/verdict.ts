import type { WaitOutcome } from '@tidemark/contracts';
import { descendsFrom, undoneBy } from '../log/ancestry.ts';
import type { ZoneEntry } from '../log/entry.ts';
import { assignmentsOf } from '../log/memberships.ts';
import type { EndedRejection } from '../reports/confirmations.ts';
import type { Evidence } from './evidence.ts';
import { retiredInVersion, type StatusRow, statusRowOf } from './status-row.ts';

export interface Question {
  version: number;
  ignoreOffline: boolean;
  /** The change that was meant is not in this history, so `version` names another one, or none. */
  isChangeLost?: boolean;
}

/** A zone's nodes at one instant, and what was asked about them. */
export interface ZoneSnapshot {
  evidence: Evidence;
  zone: ZoneEntry;
  rows: StatusRow[];
  question: Question;
}

export function mustServe({ status }: StatusRow): boolean {
  return status !== 'revoked' && status !== 'retiring';
}

/** A later version counts only if no rollback on the way to it undid this one. */
export function hasVersionAsked({ ancestry }: StatusRow, question: Question): boolean {
  return !question.isChangeLost && ancestry !== null && descendsFrom(ancestry, question.version);
}

function isLeftOut({ drained, silent }: StatusRow, question: Question): boolean {
  return drained || (silent && question.ignoreOffline);
}

/** The zone's pools in which no node must serve it. They do not change the verdict. */
export function emptyPoolsOf({ zone, rows }: Pick<ZoneSnapshot, 'zone' | 'rows'>): string[] {
  return zone.pools.filter((pool) => !rows.some((row) => row.node.pool === pool && mustServe(row)));
}

/** Whether this one node keeps the version from being propagated. */
export function blocksVerdict(zone: ZoneEntry, row: StatusRow, question: Question): boolean {
  if (isLeftOut(row, question)) return false;
  if (row.status === 'retiring') return zone.pools.length === 0;
  if (row.status === 'revoked') return false;
  return row.silent || !hasVersionAsked(row, question);
}

/** Whether the version took the zone from this node, which has yet to confirm that. */
export function hasUnconfirmedRemoval(row: StatusRow, question: Question): boolean {
  return !isLeftOut(row, question) && retiredInVersion(row) === question.version;
}

/** The only function that says yes. Without a node that has confirmed, the answer is no. */
export function isPropagated(snapshot: ZoneSnapshot): boolean {
  const { zone, rows, question } = snapshot;
  if (question.isChangeLost || !descendsFrom(zone, question.version)) return false;
  if (rows.some((row) => blocksVerdict(zone, row, question))) return false;
  if (zone.pools.length > 0) {
    return rows.some((row) => mustServe(row) && !row.silent && hasVersionAsked(row, question));
  }
  if (question.version < emptiedInVersion(zone)) return false;
  // Any row here belongs to a node that is left out.
  return rows.length === 0 || hasAnyNodeRetired(snapshot);
}

export function waitOutcome(snapshot: ZoneSnapshot): WaitOutcome {
  const { zone, rows, question } = snapshot;
  const { version } = question;
  if (question.isChangeLost || undoneBy(zone, version)) return 'superseded';
  const isRetiring = rows.some(
    (row) => hasUnconfirmedRemoval(row, question) || wasAddedBack(snapshot, row),
  );
  if (!isRetiring && isPropagated(snapshot)) return 'done';
  if (zone.deleted && version !== zone.version) return 'deleted';
  if (isRetiring && zone.version > version) return 'superseded';
  const isWithdrawal = zone.pools.length === 0 && version >= emptiedInVersion(zone);
  return isWithdrawal || rows.some(mustServe) ? 'waiting' : 'no_nodes';
}

/** Whether a node rejects the version now, or rejected it before applying it or a later one. */
export function wasRejected({ evidence, zone, rows, question }: ZoneSnapshot): boolean {
  const { version } = question;
  // A node that is stuck on an earlier version goes on to reject the later ones in its place.
  const isOfVersion = (rejection: EndedRejection): boolean =>
    !rejection.pending &&
    rejection.zone_id === zone.id &&
    rejection.version >= version &&
    (rejection.serving_version ?? 0) < version;

  return rows.some(({ rejection, record }) => {
    if (rejection && isOfVersion(rejection)) return true;
    const endings = record?.confirmations.endedRejectionsOf(zone.id) ?? [];
    return endings.some(
      ({ before, ended }) => before && !evidence.index.isUndone(before) && ended.some(isOfVersion),
    );
  });
}

/** For a zone with no pools: the version that left it so. */
function emptiedInVersion(zone: ZoneEntry): number {
  return Math.max(1, ...zone.memberships.map((membership) => membership.until?.version ?? 1));
}

function hasAnyNodeRetired({ evidence, zone }: ZoneSnapshot): boolean {
  return evidence.index.nodesByName().some((node) => {
    if (node.revoked || !evidence.reports.of(node.id)?.report.applied) return false;
    return (
      assignmentsOf(zone.memberships, node.memberships).length > 0 &&
      !statusRowOf(evidence, zone, node)
    );
  });
}

/** The version removed the zone from this node, and it was added back before the node confirmed. */
function wasAddedBack({ evidence, zone, question }: ZoneSnapshot, row: StatusRow): boolean {
  const { node } = row;
  if (zone.version <= question.version || node.revoked || isLeftOut(row, question)) return false;
  const assignments = assignmentsOf(zone.memberships, node.memberships);
  const place = assignments.findIndex(
    (assignment) => assignment.until?.version === question.version,
  );
  const [left, cameBack] = [assignments[place]?.until, assignments[place + 1]?.from];
  if (!left || !cameBack) return false;
  // A node's cursor also passes a removal that it refuses, or that only one of two clones made.
  const mayHaveRefused = row.status === 'retiring' && (row.rejection || row.record?.report.cloned);
  if (mayHaveRefused && !hasVersionAsked(row, question)) return true;

  const confirmed = evidence.reports.confirmationOf(node.id, left.revision, zone.id)?.after;
  // A restore reuses revisions.
  if (!confirmed || !evidence.index.knows(confirmed)) return true;
  return confirmed.revision < left.revision || confirmed.revision >= cameBack.revision;
}

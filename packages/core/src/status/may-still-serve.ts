import type { Cursor } from '../log/cursor.ts';
import type { NodeEntry, ZoneEntry } from '../log/entry.ts';
import { endRevision, type Span } from '../log/memberships.ts';
import type { Report } from '../reports/fleet-reports.ts';
import { versionAtCursor } from './applied-version.ts';
import type { Evidence } from './evidence.ts';

/** For a node that need not serve the zone: whether it could be serving it all the same. */
export function mayStillServe(
  evidence: Evidence,
  zone: ZoneEntry,
  node: NodeEntry,
  assignments: Span[],
): boolean {
  if (mayServeFromAssignment(evidence, zone, node, assignments)) return true;
  if (hasUndoneCursor(evidence, zone, node)) return true;
  // Most database starts undo nothing, so only a zone that has left every pool waits for proof.
  return zone.pools.length === 0 && mayHaveUndoneChange(evidence, zone, node);
}

/** A node that reports null may only be unsure, and still serve what it last confirmed. */
function lastCursorOf(report: Report | undefined): Cursor | null {
  return report?.applied ?? report?.clearedCursor?.cursor ?? null;
}

function mayServeFromAssignment(
  evidence: Evidence,
  zone: ZoneEntry,
  node: NodeEntry,
  assignments: Span[],
): boolean {
  if (assignments.length === 0) return false;
  const { index, reports } = evidence;
  const report = reports.of(node.id)?.report;
  const cursor = lastCursorOf(report);
  if (!cursor && (report?.clearedCursor || reports.predatesRecording(node))) return true;
  if (cursor && !index.knows(cursor)) return true;
  if (versionAtCursor(index, zone.id, cursor) !== null) return true;

  const confirmedRevision = report?.applied?.revision ?? 0;
  const unconfirmed = assignments.filter((span) => endRevision(span) > confirmedRevision);
  if (unconfirmed.some((span) => mayHaveBeenSent(evidence, report, span))) return true;
  // A wait rests on this removal, and what a restore undid is in no assignment.
  return unconfirmed.length > 0 && mayHaveUndoneChange(evidence, zone, node);
}

/** A missing offer proves that nothing was sent only if no offer can be lost or still unread. */
function mayHaveBeenSent(
  evidence: Evidence,
  report: Report | undefined,
  assignment: Span,
): boolean {
  if (assignment.from.atMs <= evidence.reports.completeSinceMs) return true;
  if (endRevision(assignment) > evidence.reportsRevision) return true;
  const offered = report?.offered;
  if (!offered) return false;
  return assignment.from.revision <= offered.to && endRevision(assignment) > offered.from;
}

/** A configuration that a restore undid could have held any zone that existed by then. */
function hasUndoneCursor({ index, reports }: Evidence, zone: ZoneEntry, node: NodeEntry): boolean {
  const record = reports.of(node.id);
  const cursor = lastCursorOf(record?.report);
  if (!record || !cursor || !index.isUndone(cursor)) return false;
  return (zone.createdAtMs ?? 0) <= record.heartbeat.atMs;
}

/** Postgres's last start may have been a restore that erased a change which this node received. */
function mayHaveUndoneChange(evidence: Evidence, zone: ZoneEntry, node: NodeEntry): boolean {
  const { index, reports } = evidence;
  const start = index.databaseStart;
  if (!start || Math.max(zone.createdAtMs ?? 0, node.createdAtMs) > start.atMs) return false;

  const report = reports.of(node.id)?.report;
  const cursor = lastCursorOf(report);
  const confirmed = cursor && index.knows(cursor) ? index.entryAt(cursor.revision) : undefined;
  if (confirmed && confirmed.revision >= start.revision) return false;
  const isUnknown = !confirmed && Boolean(cursor ?? report?.clearedCursor);
  if (isUnknown || report?.offered || start.revision > evidence.reportsRevision) return true;
  return (confirmed?.atMs ?? node.createdAtMs) <= reports.completeSinceMs;
}

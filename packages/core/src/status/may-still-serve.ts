import type { NodeEntry, ZoneEntry } from '../log/entry.ts';
import type { Span } from '../log/memberships.ts';
import type { Report } from '../reports/fleet-reports.ts';
import { versionAtCursor } from './applied-version.ts';
import type { Evidence } from './evidence.ts';

/**
 * For a node that need not serve the zone. If it may have had the name, it may serve it until it
 * confirms a known cursor without it, from after both the removal and the database's last start.
 */
export function mayStillServe(
  evidence: Evidence,
  zone: ZoneEntry,
  node: NodeEntry,
  assignment: Span | undefined,
): boolean {
  const { index, reports } = evidence;
  const report = reports.of(node.id)?.report;
  const cursor = report?.applied;
  const lastCursor = cursor ?? report?.clearedCursor?.cursor;
  // That start may have been a restore, and the changes that it undid could send any zone anywhere.
  const predatesStart = node.createdAtMs <= (index.databaseStart?.atMs ?? 0);
  const isSuspect = zone.pools.length === 0 || (lastCursor && index.isUndone(lastCursor));
  if (!assignment && !(predatesStart && isSuspect)) return false;

  if (!report || !cursor || !index.knows(cursor) || index.predatesStart(cursor.revision))
    return true;
  if (cursor.revision < (assignment?.until?.revision ?? 0)) return true;
  return versionAtCursor(index, zone.id, cursor) !== null || keepsNamesake(evidence, zone, report);
}

/** It refuses to drop an earlier zone of that name, or one whose name is no longer known. */
function keepsNamesake({ index }: Evidence, { name }: ZoneEntry, report: Report): boolean {
  for (const zoneId of report.rejections.keys()) {
    const kept = index.latestZone(zoneId);
    if (!kept || (kept.deleted && kept.name === name)) return true;
  }
  return false;
}

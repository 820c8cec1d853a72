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
  return (
    versionAtCursor(index, zone.id, node, cursor) !== null || keepsNamesake(evidence, zone, report)
  );
}

/** It refuses to drop an earlier zone of that name. Of one that is forgotten, only the node can tell the name. */
function keepsNamesake({ index }: Evidence, zone: ZoneEntry, report: Report): boolean {
  const hadPredecessor = zone.memberships.some(({ until }) => until?.version === null);
  return [...report.rejections.values()].some(({ zone_id, name }) => {
    const kept = index.latestZone(zone_id);
    if (kept) return kept.deleted && kept.name === zone.name;
    return name ? name === zone.name : hadPredecessor;
  });
}

import type { Cursor } from '../log/cursor.ts';
import { desiredVersionOf } from '../log/desired.ts';
import type { NodeEntry } from '../log/entry.ts';
import type { LogIndex } from '../log/log-index.ts';
import type { EndedRejection } from '../reports/confirmations.ts';

/** The zone's version in the configuration that a cursor names; null if none, or if unknown. */
export function versionAtCursor(
  index: LogIndex,
  zoneId: string,
  node: NodeEntry,
  cursor: Cursor | null,
): number | null {
  if (!cursor || !index.knows(cursor)) return null;
  return desiredVersionOf(index.zoneAt(zoneId, cursor.revision), node, cursor)?.version ?? null;
}

/** The version that a report confirms: the one at its cursor, unless it rejects the zone. */
export function appliedVersionOf(
  index: LogIndex,
  zoneId: string,
  node: NodeEntry,
  cursor: Cursor | null,
  rejection: EndedRejection | undefined,
): number | null {
  if (!rejection) return versionAtCursor(index, zoneId, node, cursor);
  const serving = versionStillServed(index, zoneId, cursor, rejection);
  const refused = Math.min(
    rejection.version,
    versionAtCursor(index, zoneId, node, cursor) ?? Infinity,
  );
  return serving !== null && serving < refused ? serving : null;
}

/** The version that a node says it still serves of a rejected zone, if the log agrees. */
export function versionStillServed(
  index: LogIndex,
  zoneId: string,
  cursor: Cursor | null,
  { serving_version: serving }: EndedRejection,
): number | null {
  // Version numbers mean nothing without a cursor from this history.
  if (serving === null || !cursor || !index.knows(cursor)) return null;
  const newest = index.zoneAt(zoneId, cursor.revision)?.version ?? 0;
  return serving >= 1 && serving <= newest ? serving : null;
}

import type { Cursor } from '../log/cursor.ts';
import type { ZoneEntry } from '../log/entry.ts';
import type { LogIndex } from '../log/log-index.ts';
import type { ClearedRejection } from '../reports/confirmations.ts';

/** The zone's version in the configuration that a cursor names; null if none, or if unknown. */
export function versionAtCursor(
  index: LogIndex,
  zoneId: string,
  cursor: Cursor | null,
): number | null {
  if (!cursor || !index.knows(cursor)) return null;
  const zone = index.zoneAt(zoneId, cursor.revision);
  return zone?.pools.includes(cursor.pool) ? zone.version : null;
}

/** The version that a report vouches for: the one at its cursor, unless it rejects the zone. */
export function appliedVersionOf(
  index: LogIndex,
  zone: ZoneEntry,
  cursor: Cursor | null,
  rejection: ClearedRejection | undefined,
): number | null {
  const atCursor = versionAtCursor(index, zone.id, cursor);
  if (!rejection) return atCursor;

  // Version numbers mean nothing without a cursor from this history.
  if (!cursor || !index.knows(cursor)) return null;
  const serving = rejection.serving_version;
  const newest = index.zoneAt(zone.id, cursor.revision)?.version ?? 0;
  if (serving === null || serving < 1 || serving >= newest) return null;
  const isFailedRemoval = atCursor === null;
  return isFailedRemoval || serving < rejection.version ? serving : null;
}

import type { Cursor } from './cursor.ts';
import type { ZoneEntry } from './entry.ts';

/** One version of one zone. The id, the number and the mark together identify its body. */
export type ZoneVersion = Pick<
  ZoneEntry,
  'id' | 'version' | 'mark' | 'atMs' | 'sizeBytes' | 'requires'
>;

/** All that the rule may know of a node. Both a node's entry and its cursor have it. */
type Placement = Pick<Cursor, 'pool'>;

/** What a node should hold of a zone, as of one entry. Null for nothing. */
export function desiredVersionOf(zone: ZoneEntry | undefined, node: Placement): ZoneVersion | null {
  return zone?.pools.includes(node.pool) ? versionOf(zone) : null;
}

/** The entry's version, with the mark and the time of the entry that made it. */
export function versionOf(zone: ZoneEntry): ZoneVersion {
  return zone.versionEntry ? { ...zone, ...zone.versionEntry } : zone;
}

/** The zone's version just before this entry; 0 before its first. */
export function versionBefore(zone: ZoneEntry): number {
  return zone.versionEntry ? zone.version : zone.version - 1;
}

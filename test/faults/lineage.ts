// Which version comes from which, worked out from the writers' own names for their writes.
import { EDIT_PREFIX, nameContent, readContent } from './edits.ts';
import type { LoggedZone, LogRow } from './history.ts';

export function rollbackName(write: string, toVersion: number): string {
  return `${write}-back-to-${toVersion}`;
}

function rolledBackTo(write: string): number | null {
  const version = /-back-to-(\d+)$/.exec(write)?.[1];
  return version === undefined ? null : Number(version);
}

export function isRollback(write: string): boolean {
  return rolledBackTo(write) !== null;
}

/** A write keeps the edits of the version before it, and a rollout's commit keeps its write. */
export function contentOf({ id, write, version }: LoggedZone, log: LogRow[]): string {
  const parentVersion = rolledBackTo(write) ?? version - 1;
  const zones = log.filter((row) => row.kind === 'zone');
  const parent = zones.find((zone) => zone.id === id && zone.version === parentVersion);
  if (isRollback(write)) return parent?.content ?? `nothing, since ${write} had no such version`;
  if (!parent) return write;
  const before = readContent(parent.content);
  return write.startsWith(EDIT_PREFIX)
    ? nameContent(before.write, [...before.edits, write])
    : nameContent(write, before.edits);
}

/** A zone that is made again goes on from its predecessor's number. */
export function numbered(version: number, versions: LoggedZone[]): LoggedZone | undefined {
  return versions[version - (versions[0]?.version ?? 0)];
}

/**
 * The version and all that it descends from. A version's parent is the one before it or, for a
 * rollback, the one rolled back to. `versions` has all of the zone's, from the first.
 */
export function ancestryOf(version: number, versions: LoggedZone[]): Set<number> {
  const ancestry = new Set<number>();
  let zone: LoggedZone | undefined = numbered(version, versions);
  while (zone && !ancestry.has(zone.version)) {
    ancestry.add(zone.version);
    const parent: number = rolledBackTo(zone.write) ?? zone.version - 1;
    zone = numbered(parent, versions);
  }
  return ancestry;
}

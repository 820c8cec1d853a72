// Which version comes from which, worked out from the writers' own names for their writes.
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

/** The write whose records a version has: its own, or for a rollback an earlier one. */
export function contentOf({ id, write }: LoggedZone, log: LogRow[]): string {
  const version = rolledBackTo(write);
  if (version === null) return write;
  const zones = log.filter((row) => row.kind === 'zone');
  const target = zones.find((zone) => zone.id === id && zone.version === version);
  return target?.content ?? `nothing, since ${write} had no such version`;
}

/**
 * The version and all that it descends from. A version's parent is the one before it or, for a
 * rollback, the one rolled back to. `versions` has all of the zone's, from the first.
 */
export function ancestryOf(version: number, versions: LoggedZone[]): Set<number> {
  const ancestry = new Set<number>();
  let zone: LoggedZone | undefined = versions[version - 1];
  while (zone && !ancestry.has(zone.version)) {
    ancestry.add(zone.version);
    const parent: number = rolledBackTo(zone.write) ?? zone.version - 1;
    zone = versions[parent - 1];
  }
  return ancestry;
}

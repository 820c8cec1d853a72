import type { LogEntry } from './entry.ts';
import type { Membership } from './memberships.ts';

/** An entry as Postgres, NATS and checkpoints hold it, where memberships are called `stints`. */
export type StoredEntry = Omit<LogEntry, 'memberships'> & { stints?: Membership[] };

export function toStored(
  entry: Omit<LogEntry, 'kind'> & { memberships?: Membership[] },
): StoredEntry {
  const { memberships, ...rest } = entry;
  return { ...rest, stints: memberships } as StoredEntry;
}

export function fromStored({ stints, ...rest }: StoredEntry): LogEntry {
  return (stints ? { ...rest, memberships: stints } : rest) as LogEntry;
}

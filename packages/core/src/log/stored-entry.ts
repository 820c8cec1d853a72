import type { LogEntry, SubjectState } from './entry.ts';
import type { Membership } from './memberships.ts';

type Stored<Entry> = Entry extends { memberships: Membership[] }
  ? Omit<Entry, 'memberships'> & { stints: Membership[] }
  : Entry;

/** An entry as Postgres, NATS and checkpoints hold it, where memberships are called `stints`. */
export type StoredEntry = Stored<LogEntry>;

export function toStored(entry: LogEntry): StoredEntry;
export function toStored(state: SubjectState): Stored<SubjectState>;
export function toStored(entry: SubjectState): Stored<SubjectState> {
  if (entry.kind !== 'zone' && entry.kind !== 'node') return entry;
  const { memberships, ...rest } = entry;
  return { ...rest, stints: memberships };
}

export function fromStored(stored: StoredEntry): LogEntry {
  if (stored.kind !== 'zone' && stored.kind !== 'node') return stored;
  const { stints, ...rest } = stored;
  // In this order. V8 gives each object that begins with a spread and then grows a shape of its own,
  // which makes every later read of it many times slower.
  return { memberships: stints, ...rest };
}

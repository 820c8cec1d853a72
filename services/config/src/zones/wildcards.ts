import type { RecordDiff, RecordLookup, RecordSet } from '@tidemark/contracts';
import { APEX, answerFinder, HOST_TYPES, type RecordKey, selfAndParents } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import { setsOn } from './diff.ts';
import { readExistingNames } from './record-store.ts';
import { shareThread } from './time-slices.ts';

// A wildcard answers only for names that do not exist, and any record at or below a name makes it exist.

type Blocked = NonNullable<RecordLookup['blocked_wildcard']>;

function labelOf({ name, type }: RecordKey): string {
  return `${name}/${type}`;
}

/** For a question that these sets do not answer. */
export function findBlockedWildcard(sets: RecordSet[], { name, type }: RecordKey): Blocked | null {
  const isBlocking = (set: RecordKey): boolean => `.${set.name}`.endsWith(`.${name}`);
  const blocking = name === APEX ? undefined : sets.find(isBlocking);
  if (!blocking) return null;
  const answer = answerFinder(sets.filter((set) => !isBlocking(set)))(name, type);
  return answer?.name.startsWith('*') ? { wildcard: labelOf(answer), by: labelOf(blocking) } : null;
}

/** By name, the hosts that lose a wildcard's address to this change, and get none of their own. */
export async function findHostsLosingWildcard(
  database: Queries,
  zoneId: string,
  records: RecordDiff[],
  storedWildcards: RecordSet[],
): Promise<Map<string, Blocked>> {
  const written = setsOn('after', records);
  const deleted = new Set(records.filter(({ after }) => !after).map(labelOf));
  const wildcards = [...storedWildcards, ...written].filter(
    (set) =>
      set.name.startsWith('*') && HOST_TYPES.includes(set.type) && !deleted.has(labelOf(set)),
  );
  const losing = new Map<string, Blocked>();
  if (wildcards.length === 0) return losing;

  const isAnswering = ({ type }: RecordKey): boolean => [...HOST_TYPES, 'NS'].includes(type);
  const answered = new Set(written.filter(isAnswering).map(({ name }) => name));
  const causes = new Map<string, RecordKey>();
  for (const record of records.filter(({ name, before }) => !before && name !== APEX)) {
    // The parent of a new wildcard, and a name with an underscore, are nobody's host.
    if (record.name.startsWith('*')) continue;
    for (const name of selfAndParents(record.name)) {
      if (!/(^|\.)_/.test(name) && !answered.has(name)) causes.set(name, record);
    }
    await shareThread();
  }
  if (causes.size === 0) return losing;

  const existing = await readExistingNames(
    database,
    zoneId,
    [...causes.keys()].flatMap(selfAndParents),
  );
  const placeholders = existing.map((name) => ({ name, type: '', ttl: 0, content: [] }));
  const findBefore = answerFinder([...placeholders, ...wildcards]);
  for (const [name, cause] of causes) {
    const answer = findBefore(name, 'A') ?? findBefore(name, 'AAAA');
    if (answer?.name.startsWith('*'))
      losing.set(name, { wildcard: labelOf(answer), by: labelOf(cause) });
    await shareThread();
  }
  return losing;
}

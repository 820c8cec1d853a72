import type { RecordDiff } from '@tidemark/contracts';
import { APEX, keyOf, type RecordKey, selfAndParents } from '@tidemark/dns';
import { invalid } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { readSetsBelow, readVersion } from './record-store.ts';
import type { ZoneRow } from './zone-store.ts';

/** The one of these owners of a DNAME that answers in place of the set. */
export function dnameAbove(owners: Set<string>, { name, type }: RecordKey): string | undefined {
  if (name === APEX || owners.size === 0) return undefined;
  const above = selfAndParents(name).slice(type === 'NS' ? 0 : 1);
  return [...above, APEX].find((each) => owners.has(each));
}

export function ownersOfDnames(sets: RecordKey[]): Set<string> {
  return new Set(sets.filter(({ type }) => type === 'DNAME').map(({ name }) => name));
}

export function hasDnameAbove(upper: RecordKey[], lower: RecordKey[]): boolean {
  const owners = ownersOfDnames(upper);
  return lower.some((key) => dnameAbove(owners, key) !== undefined);
}

/** NSD refuses a whole zone that has anything below a DNAME. `around` has those that the change leaves alone. */
export async function checkDnames(
  database: Queries,
  zone: ZoneRow,
  records: RecordDiff[],
  around: RecordKey[],
): Promise<void> {
  const written = records.filter(({ after }) => after);
  const added = written.filter(({ type, before }) => type === 'DNAME' && !before);
  const owners = ownersOfDnames([...around, ...written]);
  if (owners.size === 0) return;

  let stored: RecordKey[] = [];
  if (added.some(({ name }) => name === APEX))
    stored = await readVersion(database, zone.id, zone.version);
  else if (added.length > 0) stored = await readSetsBelow(database, zone.id, added);
  const edited = new Set(records.map(keyOf));
  for (const key of [...written, ...stored.filter((set) => !edited.has(keyOf(set)))]) {
    const owner = dnameAbove(owners, key);
    if (owner === undefined) continue;
    const message = `${key.name}/${key.type} cannot go with ${owner}/DNAME, which answers for every name below it`;
    throw invalid([{ field: 'records', message }]);
  }
}

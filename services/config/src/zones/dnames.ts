import type { RecordDiff } from '@tidemark/contracts';
import {
  APEX,
  fullOwnerName,
  keyOf,
  ownerNameOf,
  type RecordKey,
  selfAndParents,
} from '@tidemark/dns';
import { invalid } from '@tidemark/runtime';
import type { Queries, Transaction } from '../database/database.ts';
import { zonesBelow } from '../orgs/scope.ts';
import { lockOrgZones } from '../orgs/store.ts';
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

const NESTED_ZONES = `
  SELECT id, name FROM zones WHERE NOT deleted AND name = ANY($2)
  UNION ALL
  SELECT id, name FROM zones
  WHERE NOT deleted AND ${zonesBelow('$1')}`;

/** What nodes serve beside a zone's own records: a rollout's, and ACME challenges. */
const ADDED_SETS = `
  SELECT zone_id, staged.name, staged.type FROM rollouts,
    json_to_recordset(records) staged (name text, type text, after json)
  WHERE zone_id = ANY($1) AND is_active AND after IS NOT NULL
  UNION ALL
  SELECT id, challenge->>'name', 'TXT' FROM zones, jsonb_array_elements(challenges) challenge WHERE id = ANY($1)`;

function isBelow(owners: Set<string>, fullName: string): boolean {
  const parents = selfAndParents(fullName).slice(1);
  return parents.some((name) => owners.has(name));
}

/** NSD keeps all its zones in one tree, so it also refuses a DNAME that has another zone's names below it. */
export async function checkDnamesAcrossZones(
  transaction: Transaction,
  zone: ZoneRow,
  written: RecordKey[],
): Promise<void> {
  lockOrgZones(transaction, zone.org_id);
  const nested = await transaction.rows<{ id: string; name: string }>(NESTED_ZONES, [
    zone.name,
    selfAndParents(zone.name).slice(1),
  ]);
  if (nested.length === 0) return;

  const rows = await transaction.rows<RecordKey & { zone: string }>(
    `SELECT sets.name, type, zones.name AS zone FROM (
       SELECT zone_id, name, type FROM record_sets
       WHERE zone_id = ANY($1) AND until_version IS NULL AND type = 'DNAME'
       UNION ALL ${ADDED_SETS}) sets JOIN zones ON zones.id = zone_id`,
    [nested.map(({ id }) => id)],
  );
  const others = rows.map((row) => ({ ...row, name: fullOwnerName(row.name, row.zone) }));
  const own = written.map((set) => ({ ...set, name: fullOwnerName(set.name, zone.name) }));
  const [theirDnames, ownDnames] = [ownersOfDnames(others), ownersOfDnames(own)];
  const ownNames = theirDnames.size > 0 ? [`*.${zone.name}`, ...own.map(({ name }) => name)] : [];
  let clashes =
    ownNames.some((name) => isBelow(theirDnames, name)) ||
    others.some(({ name }) => isBelow(ownDnames, name));

  for (const other of ownDnames.size > 0 ? nested : []) {
    const isAbove = other.name.length < zone.name.length;
    const sets = isAbove
      ? await readSetsBelow(transaction, other.id, [{ name: ownerNameOf(zone.name, other.name) }])
      : [{ name: '*' }];
    clashes ||= sets.some(({ name }) => isBelow(ownDnames, fullOwnerName(name, other.name)));
  }
  if (!clashes) return;
  const message =
    'a DNAME answers for every name below it, so no zone above or below this one may have such a name';
  throw invalid([{ field: 'records', message }]);
}

import type { RecordDiff, RecordSet, ZoneCut } from '@tidemark/contracts';
import { fullOwnerName, selfAndParents } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import { keyOf, type RecordKey } from './input.ts';
import { namesIfFew, readDelegationsAndWildcards, readSetsBelow } from './record-store.ts';
import { runInSlices } from './time-slices.ts';
import { decidingNames, readChildZones, ZoneCuts } from './zone-cuts.ts';
import type { ZoneRow } from './zone-store.ts';

export interface HiddenSet {
  /** The full name and the type, as `api.example.com/A`. */
  label: string;
  ttl: number;
  cut: ZoneCut;
}

/** How a change and the names around it affect each other. */
export interface Hiding {
  /** The sets that it writes and that no edge will answer with. */
  written: HiddenSet[];
  /** The sets that its new delegations, or the new zone itself, keep from being answered. */
  existing: HiddenSet[];
  /** Those that may have answered for its new names. */
  wildcards: RecordSet[];
}

type Candidate = RecordKey & { ttl: number };

function* hiddenAmong(
  sets: Candidate[],
  cuts: ZoneCuts,
  zoneName: string,
): Generator<void, HiddenSet[]> {
  const hidden: HiddenSet[] = [];
  for (const set of cuts.isEmpty ? [] : sets) {
    const cut = cuts.hiding(set);
    if (cut)
      hidden.push({ label: `${fullOwnerName(set.name, zoneName)}/${set.type}`, ttl: set.ttl, cut });
    yield;
  }
  return hidden;
}

function setsAfter(records: RecordDiff[]): RecordSet[] {
  return records.flatMap(({ name, type, after }) => (after ? { name, type, ...after } : []));
}

function without<Item extends RecordKey>(sets: Item[], records: RecordDiff[]): Item[] {
  if (sets.length === 0) return sets;
  const edited = new Set(records.map(keyOf));
  return sets.filter((set) => !edited.has(keyOf(set)));
}

async function hiddenByDelegations(
  database: Queries,
  zone: ZoneRow,
  records: RecordDiff[],
): Promise<HiddenSet[]> {
  const added = setsAfter(
    records.filter(({ name, type, before }) => type === 'NS' && name !== '@' && !before),
  );
  if (added.length === 0) return [];
  const below = without(await readSetsBelow(database, zone.id, added), records);
  return runInSlices(hiddenAmong(below, new ZoneCuts(zone.name, added, []), zone.name));
}

/** The sets of the zone above that a new zone takes over and does not have itself. */
async function hiddenByZone(
  database: Queries,
  zone: ZoneRow,
  records: RecordDiff[],
): Promise<HiddenSet[]> {
  const [parent] = await database.rows<Pick<ZoneRow, 'id' | 'name'>>(
    `SELECT id, name FROM zones WHERE NOT deleted AND org_id = $1 AND name = ANY($2) AND pools && $3
     ORDER BY length(name) DESC LIMIT 1`,
    [zone.org_id, selfAndParents(zone.name).slice(1), zone.pools],
  );
  if (!parent) return [];
  const name = zone.name.slice(0, -parent.name.length - 1);
  const below = await readSetsBelow(database, parent.id, [{ name }]);
  const delegation = await readDelegationsAndWildcards(database, parent.id, [name]);
  const taken = records.map((record) => ({ ...record, name: fullOwnerName(record.name, name) }));
  const cuts = new ZoneCuts(parent.name, delegation, [name]);
  return runInSlices(hiddenAmong(without(below, taken), cuts, parent.name));
}

/** `next` is the zone as the change leaves it. Only the same organisation's zones are read. */
export async function findHiding(
  database: Queries,
  next: ZoneRow,
  records: RecordDiff[],
): Promise<Hiding> {
  const findExisting = next.version === 1 ? hiddenByZone : hiddenByDelegations;
  const existing = await findExisting(database, next, records);
  const sets = setsAfter(records);
  if (sets.length === 0) return { written: [], existing, wildcards: [] };

  const few = namesIfFew(sets);
  const names = few && decidingNames(few);
  const [around, childZones] = await Promise.all([
    readDelegationsAndWildcards(database, next.id, names),
    readChildZones(database, next, names),
  ]);
  const cuts = new ZoneCuts(next.name, [...without(around, records), ...sets], childZones);
  const written = await runInSlices(hiddenAmong(sets, cuts, next.name));
  return { written, existing, wildcards: around.filter(({ name }) => name.startsWith('*')) };
}

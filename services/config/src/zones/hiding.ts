import type { RecordDiff, RecordSet, ZoneCut } from '@tidemark/contracts';
import { isFirstVersion } from '@tidemark/core';
import {
  fullOwnerName,
  keyOf,
  NEGATIVE_TTL_SECONDS,
  ownerNameOf,
  type RecordKey,
} from '@tidemark/dns';
import type { Queries, Transaction } from '../database/database.ts';
import { setsOn } from './diff.ts';
import { checkDnames, checkDnamesAcrossZones } from './dnames.ts';
import {
  namesIfFew,
  readDelegationsAndWildcards,
  readSetsBelow,
  readVersion,
} from './record-store.ts';
import { runInSlices } from './time-slices.ts';
import { childZonesAmong, decidingNames, readZonesBelow, ZoneCuts } from './zone-cuts.ts';
import { findZoneAbove, type ZoneRow } from './zone-store.ts';

export interface HiddenSet {
  /** The name of the zone that holds it. */
  zone: string;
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
  /** The TTLs with which the zone above answered for its names, on the nodes that it now comes to. */
  parentTtls: number[];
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
    if (cut) {
      const label = `${fullOwnerName(set.name, zoneName)}/${set.type}`;
      hidden.push({ zone: zoneName, label, ttl: set.ttl, cut });
    }
    yield;
  }
  return hidden;
}

function without<Item extends RecordKey>(sets: Item[], records: RecordKey[]): Item[] {
  if (sets.length === 0) return sets;
  const edited = new Set(records.map(keyOf));
  return sets.filter((set) => !edited.has(keyOf(set)));
}

async function hiddenByDelegations(
  database: Queries,
  zone: ZoneRow,
  records: RecordDiff[],
): Promise<HiddenSet[]> {
  const added = setsOn(
    'after',
    records.filter(({ name, type, before }) => type === 'NS' && name !== '@' && !before),
  );
  if (added.length === 0 || isFirstVersion(zone)) return [];
  const below = without(await readSetsBelow(database, zone.id, added), records);
  return runInSlices(hiddenAmong(below, new ZoneCuts(zone.name, added, []), zone.name));
}

/** What a zone takes from the zone above it, in the pools that it joins. It hides the sets that it lacks itself. */
async function takenFromParent(
  database: Queries,
  zone: ZoneRow,
  next: ZoneRow,
  records: RecordDiff[],
): Promise<Pick<Hiding, 'existing' | 'parentTtls'>> {
  const joined = next.pools.filter((pool) => !zone.pools.includes(pool));
  const parent = await findZoneAbove(database, zone.name, joined);
  if (parent?.org_id !== zone.org_id) return { existing: [], parentTtls: [] };

  const name = ownerNameOf(zone.name, parent.name);
  const below = await readSetsBelow(database, parent.id, [{ name }]);
  const around = await readDelegationsAndWildcards(database, parent.id, decidingNames([name]));
  const kept =
    below.length > 0 ? without(await readVersion(database, zone.id, zone.version), records) : [];
  const own = [...kept, ...setsOn('after', records)].map((set) => ({
    ...set,
    name: fullOwnerName(set.name, name),
  }));
  const cuts = new ZoneCuts(parent.name, around, [name]);
  return {
    existing: await runInSlices(hiddenAmong(without(below, own), cuts, parent.name)),
    parentTtls: [NEGATIVE_TTL_SECONDS, ...[...below, ...around].map(({ ttl }) => ttl)],
  };
}

/** `next` is the zone as the change leaves it. Only the same organisation's zones are read. */
export async function findHiding(
  database: Transaction,
  zone: ZoneRow,
  next: ZoneRow,
  records: RecordDiff[],
): Promise<Hiding> {
  if (zone.version === 0) await checkDnamesAcrossZones(database, next, []);
  const { parentTtls, ...taken } = await takenFromParent(database, zone, next, records);
  const existing = [...taken.existing, ...(await hiddenByDelegations(database, next, records))];
  const sets = setsOn('after', records);
  if (sets.length === 0) return { written: [], existing, wildcards: [], parentTtls };

  const few = namesIfFew(sets);
  const names = few && decidingNames(few);
  const [around, zonesBelow] = await Promise.all([
    readDelegationsAndWildcards(database, next.id, names),
    readZonesBelow(database, next, names),
  ]);
  await checkDnames(database, zone, records, without(around, records));
  // In any pool, so that none of the zones has to be checked when it joins another.
  if (zonesBelow.length > 0 || sets.some(({ type }) => type === 'DNAME'))
    await checkDnamesAcrossZones(database, next, sets);
  const childZones = childZonesAmong(zonesBelow, next);
  const cuts = new ZoneCuts(next.name, [...without(around, records), ...sets], childZones);
  const written = await runInSlices(hiddenAmong(sets, cuts, next.name));
  return {
    written,
    existing,
    parentTtls,
    wildcards: around.filter(({ name }) => name.startsWith('*')),
  };
}

import type { RecordDiff, RecordSet, ZoneBody } from '@tidemark/contracts';
import type { RecordKey } from '@tidemark/dns';
import type { BodyRequest } from '@tidemark/rpc';
import { unavailable } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import { servedZone } from '../zones/served-zone.ts';
import { readSigning, type Signing } from '../zones/signing/signed-store.ts';
import type { Overlay } from './overlays.ts';

// What signing adds to a body or a delta.

export type Edit = RecordKey & { data: RecordDiff['after'] };

const SETS_AT_SERIAL = prepared(`
  SELECT count(*), string_agg(
    format('{"name":%s,"type":%s,"ttl":%s,"content":%s}', to_json(name), to_json(type), ttl, content), ',') AS sets
  FROM (
    SELECT * FROM signed_sets WHERE zone_id = $1 AND until_serial IS NULL
    UNION ALL
    SELECT * FROM signed_sets WHERE zone_id = $1 AND until_serial > $2
  ) sets WHERE since_serial + 0 <= $2`);

// As for record sets, in deltas.ts.
const EDITS_BETWEEN = prepared(`
  SELECT name, type, NULL AS data FROM signed_sets
  WHERE zone_id = $1 AND until_serial > $2 AND until_serial <= $3 AND since_serial + 0 <= $2
  UNION ALL
  SELECT name, type, json_build_object('ttl', ttl, 'content', content) FROM signed_sets
  WHERE zone_id = $1 AND since_serial > $2 AND since_serial <= $3 AND coalesce(until_serial > $3, true)
  LIMIT $4`);

/** Undefined once it has been replaced for a while. */
export function findSigning(
  database: Queries,
  { zoneId, serial }: BodyRequest,
  overlay: Overlay | undefined,
): Promise<Signing | undefined> {
  const rolloutId = overlay?.records.length ? overlay.rollout.id : undefined;
  return readSigning(database, zoneId, serial, rolloutId);
}

export function headingOfSigning(
  signing: Signing | undefined,
  retired: string[] | null,
): Pick<ZoneBody, 'authority' | 'dnssec'> {
  if (!signing) return retired?.length ? { dnssec: { keys: [], retired } } : {};
  const { authority, key_ids: keys, expires } = signing;
  return { authority, dnssec: { keys, retired: retired ?? [], expires } };
}

/** The items of a JSON list. */
export async function readSignedItems(database: Queries, signing: Signing): Promise<string> {
  const { zone_id, serial, trial, set_count } = signing;
  const [row] = await database.rows<{ count: number; sets: string | null }>(SETS_AT_SERIAL, [
    zone_id,
    serial,
  ]);
  const sets: RecordSet[] | null =
    trial && servedZone(JSON.parse(`[${row?.sets ?? ''}]`), { trial, challenges: null });
  if ((sets?.length ?? row?.count) !== set_count)
    throw unavailable('The database is being restored.');
  return sets ? JSON.stringify(sets).slice(1, -1) : (row?.sets ?? '');
}

/** The ends come first. Null if there are more than `most`. */
export async function readSignedEdits(
  database: Queries,
  base: Signing,
  { zone_id, serial }: Signing,
  most: number,
): Promise<Edit[] | null> {
  const edits = await database.rows<Edit>(EDITS_BETWEEN, [zone_id, base.serial, serial, most + 1]);
  const isEnd = ({ data }: Edit): boolean => data === null;
  return edits.length > most
    ? null
    : [...edits.filter(isEnd), ...edits.filter((edit) => !isEnd(edit))];
}

import type { Authority, RecordDiff } from '@tidemark/contracts';
import type { SignedSet, SigningResult } from '@tidemark/dnssec';
import type { Queries, Transaction } from '../../database/database.ts';
import { eachOf, prepared } from '../../database/prepared.ts';
import { shareThread } from '../time-slices.ts';

const SETS_PER_STATEMENT = 1000;
const COLUMNS = 'name, type, ttl, content, source, expires';
/** It sorts after every hash, so the last record of the chain comes before it. */
const END_OF_CHAIN = '~';

export interface Signing {
  zone_id: string;
  serial: number;
  rollout_id: string | null;
  /** The name servers that its SOA and NS records were signed with. */
  authority: Authority;
  key_ids: string[];
  /** These two are of the sets that signing adds. */
  digest: string;
  set_count: number;
  /** No signature expires before this Unix time. */
  expires: number;
  renewed_serial: number;
  /** Of a rollout: what its edits change among those sets. */
  trial: RecordDiff[] | null;
}

export const SIGNING_COLUMNS =
  'zone_id, serial, rollout_id, authority, key_ids, digest, set_count, expires, renewed_serial, trial';

export async function readSigning(
  database: Queries,
  zoneId: string,
  serial: number | null | undefined,
  rolloutId?: string,
): Promise<Signing | undefined> {
  const sql = `SELECT ${SIGNING_COLUMNS} FROM signings
    WHERE zone_id = $1 AND serial = $2 AND rollout_id IS NOT DISTINCT FROM $3`;
  return (await database.rows<Signing>(prepared(sql), [zoneId, serial, rolloutId]))[0];
}

/** So that a change beside a rollout does not sign its whole trial again. */
export async function readTrialSignatures(
  database: Queries,
  zoneId: string,
  serial: number | null,
  rolloutId: string,
): Promise<SignedSet[]> {
  const sql =
    'SELECT trial_sets FROM signings WHERE zone_id = $1 AND serial = $2 AND rollout_id = $3';
  const [row] = await database.rows<{ trial_sets: SignedSet[] }>(sql, [zoneId, serial, rolloutId]);
  return row?.trial_sets ?? [];
}

export function saveSigning(
  transaction: Transaction,
  signing: Signing,
  trialSets?: SignedSet[],
): void {
  transaction.send(
    prepared('INSERT INTO signings SELECT * FROM json_populate_record(NULL::signings, $1)'),
    [JSON.stringify({ ...signing, trial_sets: trialSets })],
  );
}

/** Gateways may ask for it a while longer. */
export function endSigning(transaction: Transaction, zoneId: string, serial: number | null): void {
  transaction.send(
    prepared('UPDATE signings SET ended_at = now() WHERE zone_id = $1 AND serial = $2'),
    [zoneId, serial],
  );
}

// Ordered as in `atEachName`.
const NEAR_NAMES = prepared(`
  SELECT ${COLUMNS} FROM (
    SELECT * FROM ${eachOf('$2')}
    UNION SELECT name FROM ${eachOf('$3')} hash, LATERAL (
      SELECT name FROM signed_sets WHERE zone_id = $1 AND until_serial IS NULL AND type = 'NSEC3' AND name < hash
      ORDER BY name DESC LIMIT 1) before
  ) wanted (wanted_name), LATERAL (
    SELECT * FROM signed_sets WHERE zone_id = $1 AND name = wanted_name COLLATE "C" AND until_serial IS NULL
    ORDER BY type OFFSET 0) sets`);

/** The present sets at these names and hashes, and at the hashes before those. */
export function readSignedNear(
  database: Queries,
  zoneId: string,
  names: string[],
  hashes: string[],
): Promise<SignedSet[]> {
  return database.rows(NEAR_NAMES, [zoneId, [...names, ...hashes], [...hashes, END_OF_CHAIN]]);
}

export function readAllSigned(database: Queries, zoneId: string): Promise<SignedSet[]> {
  const sql = `SELECT ${COLUMNS} FROM signed_sets WHERE zone_id = $1 AND until_serial IS NULL`;
  return database.rows(sql, [zoneId]);
}

const END_SETS = prepared(`
  UPDATE signed_sets SET until_serial = $2, ended_at = now() WHERE ctid = ANY(ARRAY(
    SELECT sets.ctid FROM unnest((SELECT $3::text[]), (SELECT $4::text[])) wanted (name, type), LATERAL (
      SELECT ctid FROM signed_sets WHERE zone_id = $1 AND name = wanted.name AND until_serial IS NULL
        AND type BETWEEN wanted.type AND wanted.type
      ORDER BY type OFFSET 0) sets))`);

const BEGIN_SETS = prepared(`
  INSERT INTO signed_sets (zone_id, since_serial, ${COLUMNS})
  SELECT $1, $2, ${COLUMNS} FROM json_populate_recordset(NULL::signed_sets, $3)`);

export async function writeSignedSets(
  transaction: Transaction,
  { zone_id, serial }: Signing,
  { ended, begun }: SigningResult,
): Promise<void> {
  for (let first = 0; first < ended.length; first += SETS_PER_STATEMENT) {
    const sets = ended.slice(first, first + SETS_PER_STATEMENT);
    const keys = [sets.map(({ name }) => name), sets.map(({ type }) => type)];
    transaction.send(END_SETS, [zone_id, serial, ...keys]);
    await shareThread();
  }
  for (let first = 0; first < begun.length; first += SETS_PER_STATEMENT) {
    const sets = begun.slice(first, first + SETS_PER_STATEMENT);
    transaction.send(BEGIN_SETS, [zone_id, serial, JSON.stringify(sets)]);
    await shareThread();
  }
}

export function endAllSignedSets(transaction: Transaction, zoneId: string, serial: number): void {
  transaction.send(
    'UPDATE signed_sets SET until_serial = $2, ended_at = now() WHERE zone_id = $1 AND until_serial IS NULL',
    [zoneId, serial],
  );
}

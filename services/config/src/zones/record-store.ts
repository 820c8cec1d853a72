import type { RecordDiff, RecordSet } from '@tidemark/contracts';
import { keyOf, type RecordKey } from '@tidemark/dns';
import type { Queries, Transaction } from '../database/database.ts';
import { eachOf, prepared, type Statement } from '../database/prepared.ts';
import { setsOn } from './diff.ts';
import { shareThread } from './time-slices.ts';

const RECORD_SETS = 'SELECT name, type, ttl, content FROM record_sets WHERE zone_id = $1';
const CURRENT = `${RECORD_SETS} AND until_version IS NULL`;

// Postgres takes a new zone to be small, and may then scan all of it for each key of a join, or for a
// list of names. So a few names are looked up one by one, and many keys are matched in one pass with
// a hashed list, by expressions that no index covers.
const KEY = "(type || ' ' || name)";
const FEW_NAMES = 100;
const SETS_PER_STATEMENT = 1000;

/**
 * The zone's ($1) rows at the names in $2. `OFFSET 0` keeps it a lookup for each name. A transaction
 * avoids sorting, so ordering by the column that follows `name` in an index picks that index.
 */
export function atEachName(condition: string, nextColumn: 'type' | 'ttl'): string {
  return `${eachOf('$2')} wanted (wanted_name), LATERAL (
    SELECT * FROM record_sets WHERE zone_id = $1 AND name = wanted_name AND ${condition}
    ORDER BY ${nextColumn} OFFSET 0) sets`;
}

/** The zone's ($1) rows that are current: at the names in $2, or all if that is null. */
function currentRows(names: string[] | null): string {
  if (names) return atEachName('until_version IS NULL', 'type');
  return '(SELECT * FROM record_sets WHERE zone_id = $1 AND until_version IS NULL AND $2::text[] IS NULL) sets';
}

/** A plan for a few names suits any zone. One for many must be made for the values at hand. */
export function preparedIfFew(names: string[] | null, sql: string): Statement {
  return names ? prepared(sql) : sql;
}

export function namesIfFew(keys: Pick<RecordKey, 'name'>[]): string[] | null {
  const names = new Set<string>();
  for (const { name } of keys) {
    if (names.add(name).size > FEW_NAMES) return null;
  }
  return [...names];
}

export async function readRecordSet(
  database: Queries,
  zoneId: string,
  { name, type }: RecordKey,
): Promise<RecordSet | undefined> {
  const sql = `${CURRENT} AND name = $2 AND type = $3`;
  return (await database.rows<RecordSet>(sql, [zoneId, name, type]))[0];
}

/** The sets with these keys, and those that could conflict with them over a CNAME. */
export async function readAffectedSets<Row extends RecordSet>(
  database: Queries,
  zoneId: string,
  keys: RecordKey[],
  ...moreColumns: (keyof Row & string)[]
): Promise<Row[]> {
  if (keys.length === 0) return [];
  const aliases = keys.filter((key) => key.type === 'CNAME').map((key) => key.name);
  const names = namesIfFew(keys);
  const columns = ['name, type, ttl, content', ...moreColumns].join(', ');
  const sql = `SELECT ${columns} FROM ${currentRows(names)}
    WHERE ${KEY} = ANY($3) OR name || '' = ANY($4) OR type = 'CNAME' AND name || '' = ANY($5)`;
  const values = [zoneId, names, keys.map(keyOf), aliases, keys.map((key) => key.name)];
  return database.rows(preparedIfFew(names, sql), values);
}

export function readSetsAt(
  database: Queries,
  zoneId: string,
  keys: Pick<RecordKey, 'name'>[],
): Promise<RecordSet[]> {
  const names = namesIfFew(keys);
  const sql = `SELECT name, type, ttl, content FROM ${currentRows(names)} WHERE name || '' = ANY($3)`;
  return database.rows(preparedIfFew(names, sql), [zoneId, names, keys.map(({ name }) => name)]);
}

/** With `names`, only the sets at those. */
export function readVersion(
  database: Queries,
  zoneId: string,
  version: number,
  names: string[] | null = null,
): Promise<RecordSet[]> {
  return database.rows(
    `${RECORD_SETS} AND ($2::text[] IS NULL OR name = ANY($2)) AND since_version <= $3
       AND (until_version IS NULL OR until_version > $3)
     ORDER BY name, type`,
    [zoneId, names, version],
  );
}

/** The delegations, DNAMEs and wildcards at these names, or at all. They decide how other names are answered. */
export function readDelegationsAndWildcards(
  database: Queries,
  zoneId: string,
  names: string[] | null,
): Promise<RecordSet[]> {
  const sql = `SELECT name, type, ttl, content FROM ${currentRows(names)}
    WHERE type = 'NS' AND name <> '@' OR type = 'DNAME' OR left(name, 1) = '*'`;
  return database.rows(preparedIfFew(names, sql), [zoneId, names]);
}

/** The sets at and below these names, and perhaps others. */
export function readSetsBelow(
  database: Queries,
  zoneId: string,
  keys: Pick<RecordKey, 'name'>[],
): Promise<Omit<RecordSet, 'content'>[]> {
  const patterns = namesIfFew(keys)?.map((name) => `%.${name.replaceAll('\\', '_')}`);
  return database.rows(
    `SELECT name, type, ttl FROM record_sets WHERE zone_id = $1 AND until_version IS NULL
       AND ($2::text[] IS NULL OR '.' || name LIKE ANY($2))`,
    [zoneId, patterns ?? null],
  );
}

/** Those of the names that have a set at or below them. */
export async function readExistingNames(
  database: Queries,
  zoneId: string,
  names: string[],
): Promise<string[]> {
  const rows = await database.rows<{ ending: string }>(
    `SELECT DISTINCT ending FROM record_sets, string_to_array(name, '.') labels,
       generate_subscripts(labels, 1) place, array_to_string(labels[place:], '.') ending
     WHERE zone_id = $1 AND until_version IS NULL AND ending = ANY($2)
       AND reverse(split_part(reverse(name), '.', 1)) = ANY($3)`,
    [zoneId, names, names.filter((name) => !name.includes('.'))],
  );
  return rows.map(({ ending }) => ending);
}

export async function readApexServers(
  database: Queries,
  zone: { id: string; version: number },
): Promise<RecordSet | undefined> {
  const ofVersion = "name = '@' AND type = 'NS' AND since_version <= $2";
  const [servers] = await database.rows<RecordSet>(
    `${CURRENT} AND ${ofVersion} UNION ALL ${RECORD_SETS} AND until_version > $2 AND ${ofVersion}`,
    [zone.id, zone.version],
  );
  return servers;
}

/** The sets that have been written or removed since a version: as they are now, and were then. */
export async function readChangedSince(
  database: Queries,
  zoneId: string,
  version: number,
): Promise<{ current: RecordSet[]; earlier: RecordSet[] }> {
  const values = [zoneId, version];
  return {
    current: await database.rows(`${CURRENT} AND since_version > $2`, values),
    earlier: await database.rows(
      `${RECORD_SETS} AND until_version > $2 AND since_version <= $2`,
      values,
    ),
  };
}

// Ordered as in `atEachName`. With `type =` there would be nothing to order.
const END_SETS = prepared(`
  UPDATE record_sets SET until_version = $2 WHERE ctid = ANY(ARRAY(
    SELECT sets.ctid FROM unnest((SELECT $3::text[]), (SELECT $4::text[])) wanted (name, type), LATERAL (
      SELECT ctid FROM record_sets WHERE zone_id = $1 AND name = wanted.name AND until_version IS NULL
        AND type BETWEEN wanted.type AND wanted.type
      ORDER BY type OFFSET 0) sets))`);

const BEGIN_SETS = prepared(`
  INSERT INTO record_sets (zone_id, since_version, name, type, ttl, content)
  SELECT $1, $2, * FROM unnest($3::text[], $4::text[], $5::integer[], $6::json[])`);

function keyColumns(keys: RecordKey[]): string[][] {
  return [keys.map((key) => key.name), keys.map((key) => key.type)];
}

/** Stores only what differs: an unchanged set's row simply goes on into the new version. */
export async function writeRecordDiffs(
  transaction: Transaction,
  zoneId: string,
  version: number,
  diffs: RecordDiff[],
): Promise<void> {
  for (let first = 0; first < diffs.length; first += SETS_PER_STATEMENT) {
    if (first > 0) await shareThread();
    const batch = diffs.slice(first, first + SETS_PER_STATEMENT);
    const [ended, begun] = [setsOn('before', batch), setsOn('after', batch)];
    if (ended.length > 0) transaction.send(END_SETS, [zoneId, version, ...keyColumns(ended)]);
    if (begun.length === 0) continue;
    const ttls = begun.map((set) => set.ttl);
    const contents = begun.map((set) => JSON.stringify(set.content));
    transaction.send(BEGIN_SETS, [zoneId, version, ...keyColumns(begun), ttls, contents]);
  }
}

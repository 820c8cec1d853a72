import type {
  Page,
  PageQuery,
  RecordDiff,
  RecordSet,
  RecordsQuery,
  ZoneDiff,
} from '@tidemark/contracts';
import { keyOf, normaliseOwnerSearch, type RecordKey, unicodeName } from '@tidemark/dns';
import { invalid } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { PAGE_ITEM_BYTES, toPage } from '../database/paging.ts';
import { findUnicodeNames } from './unicode-search.ts';

// A record set takes up to 400 KB as JSON, so these reads are bounded in bytes as well as in rows.

export interface Bounds {
  after?: RecordKey;
  /** Null for any number. */
  rows: number | null;
  bytes: number;
}

// Postgres may take a large zone for one that fits the page, and then sort all of it for each page.
// A limit that it cannot see makes it follow the index.
const HIDDEN_LIMIT = '(SELECT $4::bigint)';

/**
 * Ends `rows` with the first that passes $5 bytes, which tells the caller that there are more.
 * `rowBytes` must never exceed a row's size as JSON, or a list would seem to end early.
 */
export function withinBytes(
  columns: string,
  rows: string,
  rowBytes: string,
  order = 'name, type',
): string {
  return `
    SELECT ${columns} FROM (
      SELECT *, sum(${rowBytes}) OVER (
        ORDER BY ${order} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS bytes_before
      FROM (${rows} ORDER BY ${order} LIMIT ${HIDDEN_LIMIT}) limited
    ) measured WHERE coalesce(bytes_before, 0) <= $5 ORDER BY ${order}`;
}

function nextSets(condition: string, limit = '$4'): string {
  return `(
    SELECT name, type, ttl, content FROM record_sets
    WHERE zone_id = $1 AND (name, type) > ($2, $3) AND ${condition} ORDER BY name, type LIMIT ${limit})`;
}

function nextCurrentSets(condition: string): string {
  return nextSets(`until_version IS NULL AND ${condition}`, HIDDEN_LIMIT);
}

function setsWithinBytes(sets: string): string {
  const rowBytes = '40 + octet_length(name) + octet_length(content::text)';
  return withinBytes('name, type, ttl, content', `SELECT * FROM (${sets}) sets`, rowBytes);
}

function currentSets(condition: string): string {
  return setsWithinBytes(nextCurrentSets(condition));
}

const NAME_MATCHES = '(strpos(name, $6) > 0 OR name = ANY($7))';
const VALUE_MATCHES =
  'EXISTS (SELECT FROM json_array_elements_text(content) value WHERE strpos(lower(value), lower($8)) > 0)';
const CURRENT_SETS = {
  named: currentSets('name = $6'),
  byPartOfName: currentSets(NAME_MATCHES),
  otherMatches: currentSets(`name <> $6 AND (${NAME_MATCHES} OR ${VALUE_MATCHES})`),
};

// The two halves of the union each have an index, so a long history does not slow the present.
function setsOfVersion(condition: string): string {
  return setsWithinBytes(`
    ${nextCurrentSets(`${condition} AND since_version <= $6`)} UNION ALL
    ${nextSets(`${condition} AND since_version <= $6 AND until_version > $6`)}`);
}

const SETS_OF_VERSION = { apex: setsOfVersion("name = '@'"), rest: setsOfVersion("name <> '@'") };

const DIFFS = withinBytes(
  `name, type,
   CASE WHEN old_ttl IS NOT NULL THEN json_build_object('ttl', old_ttl, 'content', old) END AS before,
   CASE WHEN new_ttl IS NOT NULL THEN json_build_object('ttl', new_ttl, 'content', new) END AS after`,
  `SELECT * FROM ${nextSets('until_version = $6')} ended (name, type, old_ttl, old)
   FULL JOIN ${nextSets('since_version = $6')} begun (name, type, new_ttl, new) USING (name, type)`,
  `60 + octet_length(name)
   + coalesce(octet_length(old::text), 0) + coalesce(octet_length(new::text), 0)`,
);

const DIFF_COUNTS = `
  SELECT count(*) FILTER (WHERE ended.name IS NULL) AS added,
    count(*) FILTER (WHERE ended.name = begun.name) AS changed,
    count(*) FILTER (WHERE begun.name IS NULL) AS removed
  FROM (SELECT name, type FROM record_sets WHERE zone_id = $1 AND until_version = $2) ended
  FULL JOIN (SELECT name, type FROM record_sets WHERE zone_id = $1 AND since_version = $2) begun
    USING (name, type)`;

function valuesOf(zoneId: string, { after, rows, bytes }: Bounds): unknown[] {
  return [zoneId, after?.name ?? '', after?.type ?? '', rows === null ? null : rows + 1, bytes];
}

function boundsOf({ cursor, limit }: PageQuery): Bounds {
  const [type = '', name = ''] = cursor?.split(' ') ?? [];
  return { after: { name, type }, rows: limit, bytes: PAGE_ITEM_BYTES };
}

export async function listRecordSets(
  database: Queries,
  zone: { id: string; name: string },
  query: RecordsQuery,
): Promise<Page<RecordSet>> {
  if (query.find && query.search)
    throw invalid([{ field: 'find', message: 'cannot go with `search`' }]);
  const name = normaliseOwnerSearch(query.find || query.search || '', zone.name);
  const current = 'record_sets WHERE zone_id = $1 AND until_version IS NULL';
  const unicodeNames = await findUnicodeNames(database, unicodeName(name), current, [zone.id]);
  const read = (sql: string, bounds: Bounds, ...values: unknown[]): Promise<RecordSet[]> =>
    database.rows(sql, [...valuesOf(zone.id, bounds), name, ...values]);
  const bounds = boundsOf(query);
  if (!query.find)
    return toPage(await read(CURRENT_SETS.byPartOfName, bounds, unicodeNames), query, keyOf);

  const isAtName = !query.cursor || bounds.after?.name === name;
  const named = isAtName ? await read(CURRENT_SETS.named, bounds) : [];
  const rest = isAtName ? { ...bounds, after: undefined } : bounds;
  const others = await read(CURRENT_SETS.otherMatches, rest, unicodeNames, query.find.trim());
  return toPage([...named, ...others], query, keyOf);
}

/** A version's next sets, at the apex or at the other names. Only the end gives none. */
export function readSetsOfVersion(
  database: Queries,
  zone: { id: string; version: number },
  part: keyof typeof SETS_OF_VERSION,
  bounds: Bounds,
): Promise<RecordSet[]> {
  return database.rows(SETS_OF_VERSION[part], [...valuesOf(zone.id, bounds), zone.version]);
}

/** If the diff goes on past the bounds, so does the result, by at least one set. */
export function readRecordDiffs(
  database: Queries,
  zoneId: string,
  version: number,
  bounds: Bounds,
): Promise<RecordDiff[]> {
  return database.rows(DIFFS, [...valuesOf(zoneId, bounds), version]);
}

export async function listRecordDiffs(
  database: Queries,
  zoneId: string,
  version: number,
  query: PageQuery,
): Promise<Page<RecordDiff>> {
  return toPage(await readRecordDiffs(database, zoneId, version, boundsOf(query)), query, keyOf);
}

export async function countRecordDiffs(
  database: Queries,
  zoneId: string,
  version: number,
): Promise<ZoneDiff['record_sets']> {
  const [counts] = await database.rows<ZoneDiff['record_sets']>(DIFF_COUNTS, [zoneId, version]);
  return counts ?? { added: 0, changed: 0, removed: 0 };
}

import type { Page, PageQuery, RecordDiff, RecordSet } from '@tidemark/contracts';
import type { Queries, Transaction } from '../database/database.ts';
import { toPage } from '../database/paging.ts';
import { keyOf } from './input.ts';

const RECORD_SETS = 'SELECT name, type, ttl, content FROM record_sets WHERE zone_id = $1';
const CURRENT = `${RECORD_SETS} AND until_version IS NULL`;

export function readRecordSetsAt(
  database: Queries,
  zoneId: string,
  names: string[],
): Promise<RecordSet[]> {
  return database.rows(`${CURRENT} AND name = ANY($2)`, [zoneId, [...new Set(names)]]);
}

export function readVersion(
  database: Queries,
  zoneId: string,
  version: number,
): Promise<RecordSet[]> {
  return database.rows(
    `${RECORD_SETS} AND since_version <= $2 AND (until_version IS NULL OR until_version > $2)
     ORDER BY name, type`,
    [zoneId, version],
  );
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

export async function listRecordSets(
  database: Queries,
  zoneId: string,
  query: PageQuery,
): Promise<Page<RecordSet>> {
  const [type = '', name = ''] = query.cursor?.split(' ') ?? [];
  const sets = await database.rows<RecordSet>(
    `${CURRENT} AND (name, type) > ($2, $3) ORDER BY name, type LIMIT $4`,
    [zoneId, name, type, query.limit + 1],
  );
  return toPage(sets, query, keyOf);
}

/** Stores only what differs: an unchanged set's row simply goes on into the new version. */
export function writeRecordDiffs(
  transaction: Transaction,
  zoneId: string,
  version: number,
  diffs: RecordDiff[],
): void {
  const ended = diffs.filter((diff) => diff.before !== null);
  if (ended.length > 0) {
    transaction.send(
      `UPDATE record_sets SET until_version = $2
       WHERE zone_id = $1 AND until_version IS NULL
         AND (name, type) IN (SELECT * FROM unnest($3::text[], $4::text[]))`,
      [zoneId, version, ended.map((diff) => diff.name), ended.map((diff) => diff.type)],
    );
  }

  const begun = diffs.flatMap(({ name, type, after }) => (after ? { name, type, ...after } : []));
  if (begun.length > 0) {
    transaction.send(
      `INSERT INTO record_sets (zone_id, since_version, name, type, ttl, content)
       SELECT $1, $2, * FROM unnest($3::text[], $4::text[], $5::integer[], $6::json[])`,
      [
        zoneId,
        version,
        begun.map((set) => set.name),
        begun.map((set) => set.type),
        begun.map((set) => set.ttl),
        begun.map((set) => JSON.stringify(set.content)),
      ],
    );
  }
}

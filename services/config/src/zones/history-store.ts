import {
  LIMITS,
  type Page,
  type PageQuery,
  type RecordDiff,
  type ZoneDiff,
  type ZoneSettings,
  type ZoneVersion,
} from '@tidemark/contracts';
import { changeIdOf, type Rollback } from '@tidemark/core';
import { type ChangeIdRequest, invalid, notFound, unavailable } from '@tidemark/runtime';
import type { Queries, Transaction } from '../database/database.ts';
import { toPage } from '../database/paging.ts';
import { diffPools } from './diff.ts';
import type { ZoneRow } from './zone-store.ts';

export interface VersionRow {
  zone_id: string;
  version: number;
  mark: string;
  pools: string[];
  settings: ZoneSettings;
  setting_changes: ZoneDiff['settings'];
  previous_pools: string[];
  rollbacks: Rollback[] | null;
  record_count: number;
  author: string;
  reason: string | null;
  created_at: Date;
}

type DiffRow = RecordDiff & ZoneDiff['record_sets'];

const RECORD_DIFFS = `
  WITH sets AS NOT MATERIALIZED (
    SELECT name, type, since_version, until_version,
      json_build_object('ttl', ttl, 'content', content) AS data
    FROM record_sets WHERE zone_id = $1
  )
  SELECT name, type, old.data AS before, new.data AS after,
    count(*) FILTER (WHERE old.data IS NULL) OVER () AS added,
    count(*) FILTER (WHERE old.data IS NOT NULL AND new.data IS NOT NULL) OVER () AS changed,
    count(*) FILTER (WHERE new.data IS NULL) OVER () AS removed
  FROM (SELECT * FROM sets WHERE until_version = $2) old
  FULL JOIN (SELECT * FROM sets WHERE since_version = $2) new USING (name, type)
  ORDER BY name, type LIMIT $3`;

const VERSION_NUMBER = /^[1-9]\d{0,8}$/;

export function saveVersion(transaction: Transaction, row: VersionRow): void {
  transaction.send(
    'INSERT INTO zone_versions SELECT * FROM json_populate_record(NULL::zone_versions, $1)',
    [JSON.stringify(row)],
  );
}

/** Drops a version and those before it, with the record sets that only they had. */
export function forgetVersionsUpTo(
  transaction: Transaction,
  zoneId: string,
  version: number,
): void {
  if (version < 1) return;
  transaction.send(
    `WITH sets AS (DELETE FROM record_sets WHERE zone_id = $1 AND until_version <= $2)
     DELETE FROM zone_versions WHERE zone_id = $1 AND version <= $2`,
    [zoneId, version],
  );
}

export async function findVersion(
  database: Queries,
  zone: ZoneRow,
  version: string | number,
): Promise<VersionRow> {
  const sql = 'SELECT * FROM zone_versions WHERE zone_id = $1 AND version = $2';
  const isNumber = VERSION_NUMBER.test(String(version));
  const [row] = isNumber ? await database.rows<VersionRow>(sql, [zone.id, version]) : [];
  if (!row) throw notFound(`version of ${zone.name} numbered`, String(version));
  return row;
}

export async function readChangeId(
  database: Queries,
  { latest, version }: ChangeIdRequest,
): Promise<string | null> {
  const [row] = await database.rows<{ mark: string | null }>(
    `SELECT (SELECT mark FROM zone_versions WHERE zone_id = $1 AND version = $4)
     FROM zone_versions WHERE zone_id = $1 AND version = $2 AND mark = $3`,
    [latest.zoneId, latest.version, latest.mark, version],
  );
  if (!row) throw unavailable("The zone's history has changed; ask again.");
  return row.mark === null ? null : changeIdOf({ version, mark: row.mark });
}

/** With no limit, the diff lists every record set. */
export async function describeVersion(
  database: Queries,
  zone: ZoneRow,
  row: VersionRow,
  recordLimit: number | null,
): Promise<ZoneVersion> {
  const { version, author, reason } = row;
  const diffs = await database.rows<DiffRow>(RECORD_DIFFS, [zone.id, version, recordLimit]);
  const { added = 0, changed = 0, removed = 0 } = diffs[0] ?? {};
  const diff = {
    settings: row.setting_changes,
    pools: diffPools(row.previous_pools, row.pools),
    records: diffs.map(({ name, type, before, after }) => ({ name, type, before, after })),
    record_sets: { added, changed, removed },
  };
  const deleted = zone.deleted && version === zone.version;
  const lastRollback = row.rollbacks?.at(-1);
  return {
    version,
    change_id: changeIdOf(row),
    rolled_back_to: lastRollback?.version === version ? lastRollback.to : null,
    author,
    reason,
    created_at: row.created_at.toISOString(),
    deleted,
    diff,
  };
}

export async function listVersions(
  database: Queries,
  zone: ZoneRow,
  query: PageQuery,
): Promise<Page<ZoneVersion>> {
  if (query.cursor !== undefined && !VERSION_NUMBER.test(query.cursor)) {
    throw invalid([{ field: 'cursor', message: 'is not a cursor of this list' }], 'invalid_cursor');
  }
  const rows = await database.rows<VersionRow>(
    'SELECT * FROM zone_versions WHERE zone_id = $1 AND version < $2 ORDER BY version DESC LIMIT $3',
    [zone.id, query.cursor ?? zone.version + 1, query.limit + 1],
  );
  const page = toPage(rows, query, (row) => String(row.version));
  const items: ZoneVersion[] = [];
  for (const row of page.items) {
    items.push(await describeVersion(database, zone, row, LIMITS.recordsPerDiff));
  }
  return { ...page, items };
}

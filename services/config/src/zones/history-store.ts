import {
  isBundle,
  LIMITS,
  type Page,
  type PageQuery,
  type ZoneDiff,
  type ZoneSettings,
  type ZoneVersion,
} from '@tidemark/contracts';
import { changeIdOf, type Rollback } from '@tidemark/core';
import type { ChangeRequest } from '@tidemark/rpc';
import { notFound, unavailable } from '@tidemark/runtime';
import type { Queries, Transaction } from '../database/database.ts';
import { checkCursor, jsonBytes, PAGE_ITEM_BYTES, takeWithinBytes } from '../database/paging.ts';
import { prepared } from '../database/prepared.ts';
import { LOGGED_AT } from '../log/log-writer.ts';
import { countRecordSets, diffPools } from './diff.ts';
import { describeFiles, SHORT_PATCHES, WHOLE_PATCHES } from './file-diffs.ts';
import { type Bounds, countRecordDiffs, readRecordDiffs } from './record-pages.ts';
import type { Challenge, ZoneRow } from './zone-store.ts';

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
  records_digest: string | null;
  certificate_id: string | null;
  challenges: Challenge[] | null;
  rollout_id: string | null;
  skipped_rollout: boolean | null;
  author: string;
  reason: string | null;
  created_at: Date;
}

/** The most record sets that a page's diffs count, since Postgres reads each one to count it. */
const COUNTED_SETS_PER_PAGE = 500_000;
// The rest of the answer is the changes of settings, and at most a reason, an author and two lists of pools.
const WHOLE_DIFF: Bounds = { rows: null, bytes: LIMITS.pageBytes - 50_000 };
const SHORT_DIFF: Bounds = { rows: LIMITS.recordsPerDiff, bytes: LIMITS.diffBytes };

const VERSION_NUMBER = /^[1-9]\d{0,8}$/;

/** Follows the version's log entry, and takes its time. */
export function saveVersion(transaction: Transaction, row: Omit<VersionRow, 'created_at'>): void {
  transaction.send(
    prepared(`INSERT INTO zone_versions SELECT * FROM json_populate_record(
      json_populate_record(NULL::zone_versions, json_build_object('created_at', ${LOGGED_AT})), $1)`),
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
    prepared(`WITH sets AS (DELETE FROM record_sets WHERE zone_id = $1 AND until_version <= $2)
     DELETE FROM zone_versions WHERE zone_id = $1 AND version <= $2`),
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
  { latest, version }: ChangeRequest,
): Promise<string | null> {
  const [row] = await database.rows<{ mark: string | null }>(
    `SELECT (SELECT mark FROM zone_versions WHERE zone_id = $1 AND version = $4)
     FROM zone_versions WHERE zone_id = $1 AND version = $2 AND mark = $3`,
    [latest.zoneId, latest.version, latest.mark, version],
  );
  if (!row) throw unavailable("The zone's history has changed; ask again.");
  return row.mark === null ? null : changeIdOf({ version, mark: row.mark });
}

/** Null once the version is no longer kept. */
export async function findChangeId(
  database: Queries,
  zoneId: string,
  version: number,
): Promise<string | null> {
  const [row] = await database.rows<{ version: number; mark: string }>(
    'SELECT version, mark FROM zone_versions WHERE zone_id = $1 AND version = $2',
    [zoneId, version],
  );
  return row ? changeIdOf(row) : null;
}

async function describeContent(
  database: Queries,
  zone: ZoneRow,
  version: number,
  bounds: Bounds,
): Promise<Omit<ZoneDiff, 'settings' | 'pools'>> {
  if (isBundle(zone.name)) {
    const all = await readRecordDiffs(database, zone.id, version, WHOLE_DIFF);
    const patches = bounds === SHORT_DIFF ? SHORT_PATCHES : WHOLE_PATCHES;
    const files = await describeFiles(database, zone.id, all, patches);
    return { records: [], record_sets: countRecordSets([]), files };
  }
  const read = await readRecordDiffs(database, zone.id, version, bounds);
  const records = takeWithinBytes(read.slice(0, bounds.rows ?? undefined), bounds.bytes);
  const record_sets =
    records.length === read.length
      ? countRecordSets(records)
      : await countRecordDiffs(database, zone.id, version);
  return { records, record_sets };
}

/** By default the diff lists as many record sets as fit in a page. */
export async function describeVersion(
  database: Queries,
  zone: ZoneRow,
  row: VersionRow,
  bounds: Bounds = { ...WHOLE_DIFF, bytes: WHOLE_DIFF.bytes - jsonBytes(row.setting_changes) },
): Promise<ZoneVersion> {
  const { version, author, reason } = row;
  const diff = {
    settings: row.setting_changes,
    pools: diffPools(row.previous_pools, row.pools),
    ...(await describeContent(database, zone, version, bounds)),
  };
  const deleted = zone.deleted && version === zone.version;
  const lastRollback = row.rollbacks?.at(-1);
  return {
    version,
    change_id: changeIdOf(row),
    rolled_back_to: lastRollback?.version === version ? lastRollback.to || null : null,
    rollout_id: row.rollout_id,
    skipped_rollout: row.skipped_rollout ?? false,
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
  checkCursor(query, (cursor) => VERSION_NUMBER.test(cursor));
  const rows = await database.rows<VersionRow>(
    'SELECT * FROM zone_versions WHERE zone_id = $1 AND version < $2 ORDER BY version DESC LIMIT $3',
    [zone.id, query.cursor ?? zone.version + 1, query.limit + 1],
  );

  const items: ZoneVersion[] = [];
  let bytes = 0;
  let countedSets = 0;
  for (const row of rows.slice(0, query.limit)) {
    const item = await describeVersion(database, zone, row, SHORT_DIFF);
    bytes += jsonBytes(item) + 1;
    if (bytes > PAGE_ITEM_BYTES) break;
    items.push(item);
    const { added, changed, removed } = item.diff.record_sets;
    countedSets += added + changed + removed;
    if (countedSets >= COUNTED_SETS_PER_PAGE) break;
  }
  const last = rows.length > items.length ? items.at(-1) : undefined;
  return { items, next_cursor: last ? String(last.version) : null };
}

import {
  isId,
  LIMITS,
  type PageQuery,
  type RecordDiff,
  type SettingsChange,
  type ZoneDiff,
} from '@tidemark/contracts';
import type { Moment, RolloutEntry, RolloutProgress, RolloutSubject } from '@tidemark/core';
import { notFound } from '@tidemark/runtime';
import type { Queries, Transaction } from '../database/database.ts';
import { checkCursor, jsonBytes } from '../database/paging.ts';
import { prepared } from '../database/prepared.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { findOwner } from '../zones/zone-store.ts';
import { announceStep } from './announce.ts';

/** Without its record sets, which can be large. The migration describes the columns. */
export interface RolloutRow {
  entry: RolloutEntry;
  author: string;
  reason: string | null;
  settings: SettingsChange;
  record_keys: string[];
  added_records: number;
  diff: ZoneDiff;
  node_names: Record<number, string[]>;
  awaited: number[];
  change_id: string | null;
  progress: Partial<RolloutProgress>;
}

/** All that an ordinary change needs in order to tell whether it conflicts. */
export type RolloutEdits = Pick<RolloutRow, 'settings' | 'record_keys' | 'added_records'> & {
  id: string;
  added_bytes: number;
};

const ROLLOUTS = `
  SELECT entry, author, reason, settings, record_keys, added_records, diff, node_names, awaited,
    change_id, progress
  FROM rollouts`;
/** A rollout's diff can take a megabyte. */
const ROLLOUTS_PER_PAGE = 20;

export async function findRollout(
  database: Queries,
  zoneId: string,
  id: string,
  lock: '' | 'FOR UPDATE' = '',
): Promise<RolloutRow> {
  const sql = `${ROLLOUTS} WHERE id = $1 AND zone_id = $2 ${lock}`;
  const [row] = isId(id) ? await database.rows<RolloutRow>(sql, [id, zoneId]) : [];
  if (!row) throw notFound('rollout with the id', id);
  return row;
}

/** The zone must be locked, which keeps the answer true until commit. */
export async function findActiveEdits(
  transaction: Transaction,
  zoneId: string,
): Promise<RolloutEdits | undefined> {
  const rows = await transaction.rows<RolloutEdits>(
    prepared(`SELECT id, settings, record_keys, added_records, entry->'addedBytes' AS added_bytes
     FROM rollouts WHERE zone_id = $1 AND is_active`),
    [zoneId],
  );
  return rows[0];
}

export async function countActiveRollouts(database: Queries, orgId: string): Promise<number> {
  const sql = 'SELECT count(*) FROM rollouts WHERE is_active AND org_id = $1';
  return (await database.rows<{ count: number }>(sql, [orgId]))[0]?.count ?? 0;
}

/** Newest first, with one too many if there are more. */
export async function readRolloutsPage(
  database: Queries,
  zoneId: string,
  { cursor, limit }: PageQuery,
): Promise<{ rows: RolloutRow[]; limit: number }> {
  checkCursor({ cursor, limit }, (text) => /^\d{1,15}$/.test(text));
  const pageLimit = Math.min(limit, ROLLOUTS_PER_PAGE);
  const rows = await database.rows<RolloutRow>(
    `${ROLLOUTS} WHERE zone_id = $1 AND started_revision < $2 ORDER BY started_revision DESC LIMIT $3`,
    [zoneId, cursor ?? Number.MAX_SAFE_INTEGER, pageLimit + 1],
  );
  return { rows, limit: pageLimit };
}

export async function readRolloutRecords(database: Queries, id: string): Promise<RecordDiff[]> {
  const sql = 'SELECT records FROM rollouts WHERE id = $1';
  return (await database.rows<{ records: RecordDiff[] }>(sql, [id]))[0]?.records ?? [];
}

export function insertRollout(
  transaction: Transaction,
  row: RolloutRow,
  records: RecordDiff[],
): void {
  const { id, orgId, zoneId, started } = row.entry;
  const keys = { id, org_id: orgId, zone_id: zoneId, started_revision: started.revision };
  transaction.send('INSERT INTO rollouts SELECT * FROM json_populate_record(NULL::rollouts, $1)', [
    JSON.stringify({ ...row, ...keys, is_active: true, records }),
  ]);
}

/** Appends the rollout's next state to the log, and saves its row, which must be locked. */
export async function logRollout(
  transaction: LogTransaction,
  row: RolloutRow,
  change: (now: Moment) => Partial<RolloutSubject>,
): Promise<RolloutRow> {
  const {
    revision: _revision,
    mark: _mark,
    previousMark: _previous,
    atMs: _atMs,
    ...subject
  } = row.entry;
  const owner = await findOwner(transaction, subject.zoneId);
  const entry = await transaction.append((now) => {
    const next = { ...subject, ...change(now) };
    return { ...next, why: next.why === null ? null : storable(next.why) };
  });
  transaction.send(
    `UPDATE rollouts SET entry = $2, is_active = $3, finished_at = $4, node_names = $5, awaited = $6,
       change_id = $7
     WHERE id = $1`,
    [
      entry.id,
      JSON.stringify(entry),
      entry.ended === null,
      entry.deleted ? new Date(entry.atMs) : null,
      JSON.stringify(row.node_names),
      JSON.stringify(row.awaited),
      row.change_id,
    ],
  );
  transaction.history.noteGrowth(entry.orgId, jsonBytes(entry));
  const logged = { ...row, entry };
  announceStep(transaction, row.entry, logged, owner);
  return logged;
}

/** Does nothing, and gives false, if the rollout has had another entry since the one with this mark. */
export async function saveProgress(
  database: Queries,
  { rolloutId, mark }: { rolloutId: string; mark: string },
  progress: Partial<RolloutProgress>,
): Promise<boolean> {
  const text = JSON.stringify(progress, (_key, value) =>
    typeof value === 'string' ? storable(value) : value,
  );
  const updated = await database.rows(
    `UPDATE rollouts SET progress = progress || $3 WHERE id = $1 AND entry->>'mark' = $2 RETURNING 1`,
    [rolloutId, mark, text],
  );
  return updated.length > 0;
}

/** A node's reason can hold NUL, and cutting it can split a surrogate pair. Postgres takes neither. */
function storable(text: string): string {
  return text.slice(0, 2 * LIMITS.nodeMessageLength).replace(/[\0\p{Surrogate}]/gu, '�');
}

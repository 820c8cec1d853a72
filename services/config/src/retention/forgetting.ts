import type { Queries } from '../database/database.ts';
import { REJECTIONS_SUBJECT_ID } from '../zones/overwrites.ts';
import { SERIAL_SUBJECT_ID } from '../zones/serials.ts';

/** Deals with at most $1 items, and returns a row for each. */
export type BatchStatement = string;

export async function runInBatches(
  database: Queries,
  statement: BatchStatement,
  [size, ...values]: [number, ...unknown[]],
  signal: AbortSignal,
): Promise<void> {
  let done = size;
  while (done === size && !signal.aborted) {
    done = (await database.rows(statement, [size, ...values])).length;
  }
}

/** Housekeeping deletes a superseded entry once it has left the log's window. */
function expireEntriesOf(subjects: string): string {
  return `UPDATE log SET superseded_at = revision + 1
    WHERE subject_id IN (${subjects}) AND coalesce(superseded_at = revision, true)`;
}

export function forgetRollouts(condition: string): BatchStatement {
  return `WITH expired AS (
      SELECT id FROM rollouts WHERE ${condition} LIMIT $1 FOR UPDATE SKIP LOCKED
    ), entries AS (
      ${expireEntriesOf('SELECT id FROM expired')}
    ) DELETE FROM rollouts WHERE id IN (SELECT id FROM expired) RETURNING 1`;
}

/** The entry of its deletion is what keeps a zone's propagation readable. */
export function forgetDeletedZones(
  condition: string,
  deletion: 'kept' | 'forgotten',
): BatchStatement {
  const ids = [SERIAL_SUBJECT_ID, REJECTIONS_SUBJECT_ID, ...(deletion === 'kept' ? [] : ['id'])];
  const subjects = `SELECT unnest(ARRAY[${ids.join(', ')}]) FROM expired`;
  return `WITH expired AS (
      SELECT id FROM zones WHERE deleted AND ${condition} LIMIT $1 FOR UPDATE SKIP LOCKED
    ), records AS (
      DELETE FROM record_sets WHERE zone_id IN (SELECT id FROM expired)
    ), entries AS (
      ${expireEntriesOf(subjects)}
    ), versions AS (
      DELETE FROM zone_versions WHERE zone_id IN (SELECT id FROM expired)
    ) DELETE FROM zones WHERE id IN (SELECT id FROM expired) RETURNING 1`;
}

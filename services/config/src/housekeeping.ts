import type { Stores } from './parts.ts';
import { SERIAL_SUBJECT_ID } from './zones/serials.ts';

const ROWS_PER_STATEMENT = 5000;

/** Each deals with one batch of what is past its bound, and returns a row for each item. */
const STATEMENTS = [
  // A deletion stays: it is what keeps a deleted zone's propagation readable.
  `DELETE FROM log WHERE revision IN (
     SELECT revision FROM log
     WHERE superseded_at > revision AND superseded_at <= (SELECT floor FROM log_head)
     LIMIT $1 FOR UPDATE SKIP LOCKED
   ) RETURNING 1`,
  `DELETE FROM idempotency_keys WHERE (org_id, key) IN (
     SELECT org_id, key FROM idempotency_keys WHERE created_at < now() - interval '24 hours'
     LIMIT $1 FOR UPDATE SKIP LOCKED
   ) RETURNING 1`,
  // Not before its last entry has left the window, since gateways may ask for its trial until then.
  `WITH expired AS (
     SELECT id FROM rollouts
     WHERE finished_at < now() - interval '90 days'
       AND (entry->>'revision')::bigint < (SELECT floor FROM log_head)
     LIMIT $1 FOR UPDATE SKIP LOCKED
   ), entries AS (
     DELETE FROM log WHERE subject_id IN (SELECT id FROM expired)
   ) DELETE FROM rollouts WHERE id IN (SELECT id FROM expired) RETURNING 1`,
  `WITH expired AS (
     SELECT id FROM zones
     WHERE deleted AND updated_at < now() - interval '90 days' LIMIT $1 FOR UPDATE SKIP LOCKED
   ), records AS (
     DELETE FROM record_sets WHERE zone_id IN (SELECT id FROM expired)
   ), serials AS (
     DELETE FROM log WHERE subject_id IN (SELECT ${SERIAL_SUBJECT_ID} FROM expired)
       AND revision < (SELECT floor FROM log_head)
   ), versions AS (
     DELETE FROM zone_versions WHERE zone_id IN (SELECT id FROM expired)
   ) DELETE FROM zones WHERE id IN (SELECT id FROM expired) RETURNING 1`,
  `UPDATE deliveries SET state = 'failed', error = coalesce(error, 'earlier messages held it up')
   WHERE id IN (
     SELECT id FROM deliveries WHERE state = 'pending' AND created_at < now() - interval '24 hours'
     LIMIT $1 FOR UPDATE SKIP LOCKED
   ) RETURNING 1`,
  `DELETE FROM deliveries WHERE id IN (
     SELECT id FROM deliveries WHERE created_at < now() - interval '7 days'
     LIMIT $1 FOR UPDATE SKIP LOCKED
   ) RETURNING 1`,
];

function auditStatement(keptMs: number): string {
  return `DELETE FROM audit WHERE id IN (
     SELECT id FROM audit WHERE at < now() - interval '${keptMs} milliseconds'
     LIMIT $1 FOR UPDATE SKIP LOCKED
   ) RETURNING 1`;
}

/** Keeps every table that grows within its stated bound. */
export async function pruneExpired(
  { database, settings }: Stores,
  signal: AbortSignal,
): Promise<void> {
  for (const statement of [...STATEMENTS, auditStatement(settings.auditKeptMs)]) {
    let removed = ROWS_PER_STATEMENT;
    while (removed === ROWS_PER_STATEMENT && !signal.aborted) {
      removed = (await database.rows(statement, [ROWS_PER_STATEMENT])).length;
    }
  }
}

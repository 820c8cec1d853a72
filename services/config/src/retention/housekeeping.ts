import type { Stores } from '../parts.ts';
import {
  type BatchStatement,
  forgetDeletedZones,
  forgetRollouts,
  runInBatches,
} from './forgetting.ts';

const ROWS_PER_STATEMENT = 5000;

const STATEMENTS: BatchStatement[] = [
  // A deletion stays: it is what keeps a deleted zone's propagation readable.
  `DELETE FROM log WHERE revision IN (
     SELECT revision FROM log
     WHERE superseded_at > revision AND superseded_at <= (SELECT compacted_revision FROM log_head)
     LIMIT $1 FOR UPDATE SKIP LOCKED
   ) RETURNING 1`,
  `DELETE FROM idempotency_keys WHERE (org_id, key) IN (
     SELECT org_id, key FROM idempotency_keys WHERE created_at < now() - interval '24 hours'
     LIMIT $1 FOR UPDATE SKIP LOCKED
   ) RETURNING 1`,
  // Not before its last entry has left the window, since gateways may ask for its trial until then.
  forgetRollouts(`finished_at < now() - interval '90 days'
    AND (entry->>'revision')::bigint < (SELECT compacted_revision FROM log_head)`),
  forgetDeletedZones("updated_at < now() - interval '90 days'", 'kept'),
  `DELETE FROM acme_orders WHERE id IN (
     SELECT id FROM acme_orders WHERE at < now() - interval '1 hour' LIMIT $1 FOR UPDATE SKIP LOCKED
   ) RETURNING 1`,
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
    await runInBatches(database, statement, [ROWS_PER_STATEMENT], signal);
  }
}

import type { Stores } from '../parts.ts';
import { forgetUnusedContents } from './file-contents.ts';
import {
  type BatchStatement,
  forgetDeletedZones,
  forgetRollouts,
  runInBatches,
} from './forgetting.ts';

const ROWS_PER_STATEMENT = 5000;

/** It skips the rows that a change has locked, and so never waits for one. */
function inBatches(action: string, table: string, condition: string): BatchStatement {
  return `${action} WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM ${table} WHERE ${condition} LIMIT $1 FOR UPDATE SKIP LOCKED)) RETURNING 1`;
}

function deleting(table: string, condition: string): BatchStatement {
  return inBatches(`DELETE FROM ${table}`, table, condition);
}

const COMPACTED = '(SELECT compacted_revision FROM log_head)';

const STATEMENTS: BatchStatement[] = [
  // A deletion stays: it is what keeps a deleted zone's propagation readable.
  deleting('log', `superseded_at > revision AND superseded_at <= ${COMPACTED}`),
  deleting('idempotency_keys', "created_at < now() - interval '24 hours'"),
  // Not before its last entry has left the window, since gateways may ask for its trial until then.
  forgetRollouts(
    `finished_at < now() - interval '90 days' AND (entry->>'revision')::bigint < ${COMPACTED}`,
  ),
  forgetDeletedZones("updated_at < now() - interval '90 days'", 'kept'),
  // The signings first, so that none is read without its sets.
  deleting('signings', "ended_at < now() - interval '10 minutes'"),
  deleting('signed_sets', "ended_at < now() - interval '11 minutes'"),
  deleting(
    'dnssec_keys',
    `NOT EXISTS (SELECT FROM zones WHERE zones.id = zone_id
       AND dnssec->'keys' @> jsonb_build_array(jsonb_build_object('id', dnssec_keys.id)))
     AND EXISTS (SELECT FROM zones)`,
  ),
  deleting('acme_orders', "at < now() - interval '1 hour'"),
  inBatches(
    "UPDATE deliveries SET state = 'failed', error = coalesce(error, 'earlier messages held it up')",
    'deliveries',
    "state = 'pending' AND created_at < now() - interval '24 hours'",
  ),
  deleting('deliveries', "created_at < now() - interval '7 days'"),
];

/** Keeps every table that grows within its stated bound. */
export async function pruneExpired(
  { database, settings }: Stores,
  signal: AbortSignal,
): Promise<void> {
  const audit = deleting('audit', `at < now() - interval '${settings.auditKeptMs} milliseconds'`);
  for (const statement of [...STATEMENTS, audit]) {
    await runInBatches(database, statement, [ROWS_PER_STATEMENT], signal);
  }
  await forgetUnusedContents(database, signal);
}

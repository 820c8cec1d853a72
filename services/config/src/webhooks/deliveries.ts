import { type Delivery, isId, type Page, type PageQuery } from '@tidemark/contracts';
import type { Queries, Transaction } from '../database/database.ts';
import { HAS_LEASE } from '../database/lease.ts';
import { checkCursor, toPage } from '../database/paging.ts';
import type { Message, Payload } from './messages.ts';
import type { WebhookRow } from './store.ts';

export interface DeliveryRow
  extends Pick<Delivery, 'id' | 'state' | 'attempts' | 'status' | 'error'> {
  webhook_id: string;
  subject_id: string;
  payload: Payload;
  created_at: Date;
  next_attempt_at: Date;
}

export type Outcome = Pick<Delivery, 'status' | 'error'>;

const DUE = `state = 'pending' AND next_attempt_at <= now() AND NOT EXISTS (
  SELECT FROM deliveries earlier
  WHERE earlier.webhook_id = deliveries.webhook_id AND earlier.subject_id = deliveries.subject_id
    AND earlier.state = 'pending' AND earlier.sequence < deliveries.sequence)`;

function toDelivery(row: DeliveryRow): Delivery {
  const { id, payload, state, attempts, status, error } = row;
  const times = {
    created_at: row.created_at.toISOString(),
    next_attempt_at: state === 'pending' ? row.next_attempt_at.toISOString() : null,
  };
  return {
    id,
    event: payload.type,
    text: payload.data.text,
    state,
    attempts,
    status,
    error,
    ...times,
  };
}

/** For every webhook that wants it, and only if the transaction commits. */
export function enqueue(transaction: Transaction, { orgId, subjectId, payload }: Message): void {
  transaction.send(
    `INSERT INTO deliveries (webhook_id, subject_id, payload)
     SELECT id, $2, $3 FROM webhooks WHERE (org_id IS NULL OR org_id = $1) AND disabled_at IS NULL AND $4 = ANY(events)`,
    [orgId, subjectId, JSON.stringify(payload), payload.type],
  );
}

/** Those that have something to send. */
export function findDueWebhooks(
  database: Queries,
  except: string[],
  most: number,
): Promise<WebhookRow[]> {
  return database.rows<WebhookRow>(
    `SELECT * FROM webhooks WHERE resting_until <= now() AND disabled_at IS NULL AND id <> ALL($1)
       AND EXISTS (SELECT FROM deliveries WHERE webhook_id = webhooks.id AND ${DUE})
     ORDER BY resting_until LIMIT $2`,
    [except, most],
  );
}

/** Finds nothing once the webhook is deleted, or the lease is lost. */
export async function findNextDelivery(
  database: Queries,
  holder: string,
  webhookId: string,
): Promise<DeliveryRow | undefined> {
  const [row] = await database.rows<DeliveryRow>(
    `SELECT * FROM deliveries WHERE ${HAS_LEASE} AND webhook_id = $2 AND ${DUE} ORDER BY next_attempt_at LIMIT 1`,
    [holder, webhookId],
  );
  return row;
}

export async function restWebhook(database: Queries, id: string, restMs: number): Promise<void> {
  const sql = "UPDATE webhooks SET resting_until = now() + $2 * interval '1 ms' WHERE id = $1";
  await database.rows(sql, [id, restMs]);
}

export async function saveAttempt(
  database: Queries,
  { id }: DeliveryRow,
  { status, error }: Outcome,
): Promise<void> {
  await database.rows(
    `UPDATE deliveries SET attempts = attempts + 1, status = $2, error = $3,
       state = CASE WHEN $3::text IS NULL THEN 'delivered' ELSE state END
     WHERE id = $1`,
    [id, status, error],
  );
}

/** With those that wait behind it, so that looking for due ones need not pass over them. */
export async function postpone(
  database: Queries,
  row: DeliveryRow,
  delayMs: number,
): Promise<void> {
  await database.rows(
    `UPDATE deliveries SET next_attempt_at = now() + $3 * interval '1 millisecond'
     WHERE webhook_id = $1 AND subject_id = $2 AND state = 'pending'`,
    [row.webhook_id, row.subject_id, delayMs],
  );
}

/** A test has one attempt, so it is stored only afterwards. */
export async function saveTest(
  database: Queries,
  { id, webhook_id, payload }: Pick<DeliveryRow, 'id' | 'webhook_id' | 'payload'>,
  { status, error }: Outcome,
): Promise<Delivery> {
  const [row] = (await database.rows(
    `INSERT INTO deliveries (id, webhook_id, subject_id, payload, state, attempts, status, error)
     VALUES ($1, $2, $2, $3, $4, 1, $5, $6) RETURNING *`,
    [id, webhook_id, JSON.stringify(payload), error ? 'failed' : 'delivered', status, error],
  )) as [DeliveryRow];
  return toDelivery(row);
}

export async function listDeliveries(
  database: Queries,
  webhookId: string,
  query: PageQuery,
): Promise<Page<Delivery>> {
  checkCursor(query, isId);
  const rows = await database.rows<DeliveryRow>(
    `SELECT * FROM deliveries
     WHERE webhook_id = $1 AND ($2::uuid IS NULL OR sequence < (SELECT sequence FROM deliveries WHERE id = $2))
     ORDER BY sequence DESC LIMIT $3`,
    [webhookId, query.cursor, query.limit + 1],
  );
  return toPage(rows.map(toDelivery), query, ({ id }) => id);
}

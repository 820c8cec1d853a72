import { randomBytes, randomUUID } from 'node:crypto';
import {
  type CreateWebhook,
  type IssuedWebhook,
  isId,
  LIMITS,
  ORG_WEBHOOK_EVENTS,
  type Webhook,
  WebhookEvent,
} from '@tidemark/contracts';
import { invalid, notFound, ProblemError } from '@tidemark/runtime';
import { audit } from '../audit/store.ts';
import type { Queries } from '../database/database.ts';
import type { Keyring } from '../keyring.ts';
import type { LogTransaction } from '../log/log-writer.ts';

export const SECRET_PREFIX = 'whsec_';
const WEBHOOKS_LOCK = 7_100_003;
const OWNED = '(org_id = $1 OR org_id IS NULL AND $1::uuid IS NULL)';

export interface WebhookRow extends Omit<Webhook, 'created_at'> {
  endpoint: string;
  created_at: Date;
}

// In each of these, no `orgId` stands for the operator.

function toWebhook({ id, org_id, origin, events, format, created_at }: WebhookRow): Webhook {
  return { id, org_id, origin, events, format, created_at: created_at.toISOString() };
}

function auditWebhook(
  transaction: LogTransaction,
  action: 'webhook.created' | 'webhook.deleted',
  { id, org_id, origin }: WebhookRow,
): void {
  const details = [`webhook ${id}`];
  audit(transaction, { action, subject: origin, orgId: org_id, details });
}

export async function listWebhooks(database: Queries, orgId?: string): Promise<Webhook[]> {
  const sql = `SELECT * FROM webhooks WHERE ${OWNED} ORDER BY created_at`;
  return (await database.rows<WebhookRow>(sql, [orgId])).map(toWebhook);
}

export async function findWebhook(
  database: Queries,
  orgId: string | undefined,
  id: string,
): Promise<WebhookRow> {
  const sql = `SELECT * FROM webhooks WHERE ${OWNED} AND id = $2`;
  const [row] = isId(id) ? await database.rows<WebhookRow>(sql, [orgId, id]) : [];
  if (!row) throw notFound('webhook with the id', id);
  return row;
}

export async function createWebhook(
  transaction: LogTransaction,
  keyring: Keyring,
  orgId: string | undefined,
  { url, format, ...request }: CreateWebhook,
): Promise<IssuedWebhook> {
  const allowed: readonly WebhookEvent[] = orgId ? ORG_WEBHOOK_EVENTS : WebhookEvent.options;
  const events = [...new Set(request.events ?? allowed)];
  const refused = events.find((event) => !allowed.includes(event));
  if (refused) throw invalid([{ field: 'events', message: `${refused} is only for the operator` }]);

  transaction.send('SELECT pg_advisory_xact_lock($1)', [WEBHOOKS_LOCK]);
  if ((await listWebhooks(transaction, orgId)).length >= LIMITS.webhooksPerOwner) {
    const detail = `There are ${LIMITS.webhooksPerOwner} webhooks already; delete one first.`;
    throw new ProblemError('limit_exceeded', detail);
  }
  // Without any webhook these were not kept up, and the first should hear of what is wrong now.
  for (const table of ['alerts', 'awaited_versions']) {
    transaction.send(`DELETE FROM ${table} WHERE NOT EXISTS (SELECT FROM webhooks)`);
  }
  const secret = SECRET_PREFIX + randomBytes(32).toString('base64');
  const endpoint = keyring.encrypt(JSON.stringify({ url, secret }));
  const [row] = (await transaction.rows(
    `INSERT INTO webhooks (id, org_id, origin, endpoint, events, format)
     VALUES ($1, $2, $3, $4, $5, $6) RETURNING *`,
    [randomUUID(), orgId, new URL(url).origin, endpoint, events, format],
  )) as [WebhookRow];
  auditWebhook(transaction, 'webhook.created', row);
  return { ...toWebhook(row), secret };
}

/** Without an id, all of the owner's. Their deliveries are pruned with time. */
export async function deleteWebhooks(
  transaction: LogTransaction,
  orgId: string | undefined,
  id?: string,
): Promise<void> {
  const sql = `DELETE FROM webhooks WHERE ${OWNED} AND ($2::uuid IS NULL OR id = $2) RETURNING *`;
  for (const row of await transaction.rows<WebhookRow>(sql, [orgId, id])) {
    auditWebhook(transaction, 'webhook.deleted', row);
  }
}

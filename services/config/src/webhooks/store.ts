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

function isWanted(events: string): string {
  return `EXISTS (SELECT FROM webhooks, unnest(events) event WHERE disabled_at IS NULL AND event ~ '^(${events})$')`;
}

export const ALERTS_ARE_WANTED = isWanted('zone.stuck|zone.recovered|node.+');
export const PROPAGATION_IS_WANTED = isWanted('zone.propagated');

export interface WebhookRow extends Omit<Webhook, 'created_at' | 'disabled_at'> {
  endpoint: string;
  disabled_at: Date | null;
  created_at: Date;
}

// In each of these, no `orgId` stands for the operator.

function toWebhook(row: WebhookRow): Webhook {
  const { id, org_id, org, origin, events, format, created_at, disabled_at } = row;
  const times = {
    created_at: created_at.toISOString(),
    disabled_at: disabled_at?.toISOString() ?? null,
  };
  return { id, org_id, org, origin, events, format, ...times };
}

function auditWebhook(
  transaction: LogTransaction,
  action: `webhook.${'created' | 'disabled' | 'enabled' | 'deleted'}`,
  { id, org_id, origin }: WebhookRow,
): void {
  const details = [`webhook ${id}`];
  audit(transaction, { action, subject: origin, orgId: org_id, details });
}

export async function listWebhooks(
  database: Queries,
  orgId?: string,
  ofAllOwners = false,
): Promise<Webhook[]> {
  const sql = `SELECT *, (SELECT name FROM orgs WHERE id = org_id) AS org FROM webhooks
    WHERE $2 OR ${OWNED} ORDER BY org NULLS FIRST, created_at`;
  return (await database.rows<WebhookRow>(sql, [orgId, ofAllOwners])).map(toWebhook);
}

/** These are not kept up while no webhook wants them, and the first that does should hear of what is wrong now. */
function forgetUnwanted(transaction: LogTransaction): void {
  transaction.send(`DELETE FROM alerts WHERE NOT ${ALERTS_ARE_WANTED}`);
  transaction.send(`DELETE FROM awaited_versions WHERE NOT ${PROPAGATION_IS_WANTED}`);
}

/** A disabled webhook is sent nothing but tests, and what waits for it is given up. */
export async function setDisabled(
  transaction: LogTransaction,
  id: string,
  isDisabled: boolean,
): Promise<void> {
  if (!isDisabled) forgetUnwanted(transaction);
  const [row] = await transaction.rows<WebhookRow>(
    'UPDATE webhooks SET disabled_at = CASE WHEN $2 THEN now() END WHERE id = $1 AND (disabled_at IS NULL) = $2 RETURNING *',
    [id, isDisabled],
  );
  if (!row) return;
  auditWebhook(transaction, isDisabled ? 'webhook.disabled' : 'webhook.enabled', row);
  transaction.send(
    `UPDATE deliveries SET state = 'failed', error = coalesce(error, 'the webhook was disabled')
     WHERE webhook_id = $1 AND state = 'pending'`,
    [id],
  );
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
  forgetUnwanted(transaction);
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

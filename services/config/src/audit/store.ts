import {
  type AuditAction,
  type AuditEntry,
  type AuditQuery,
  isId,
  type Page,
  sinceToMs,
} from '@tidemark/contracts';
import { asciiSearch } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import { checkCursor, toPage } from '../database/paging.ts';
import { prepared } from '../database/prepared.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { Scope } from '../orgs/scope.ts';

export interface AuditedChange {
  action: AuditAction;
  subject: string;
  orgId?: string | null;
  /** Joined by semicolons, without the empty ones. Never a secret. */
  details?: (string | false | null | undefined)[];
}

/** Where it can be, call it before `append`, which makes every other change wait. */
export function audit(transaction: LogTransaction, change: AuditedChange): void {
  const { name, role = 'system', id, requestId } = transaction.actor;
  const { action, subject, orgId, details = [] } = change;
  transaction.send(
    prepared(`INSERT INTO audit (actor, actor_role, actor_id, request_id, org_id, action, subject, detail)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`),
    [name, role, id, requestId, orgId, action, subject, details.filter(Boolean).join('; ')],
  );
}

export async function listAudit(
  database: Queries,
  { orgId, zones }: Scope,
  query: AuditQuery,
): Promise<Page<AuditEntry>> {
  const { cursor, since, actor, action, subject, limit } = query;
  checkCursor(query, isId);
  const rows = await database.rows<Omit<AuditEntry, 'at'> & { at: Date }>(
    `SELECT id, at, actor, actor_role, actor_id, (SELECT name FROM orgs WHERE id = org_id) AS org,
       action, subject, detail, request_id
     FROM audit
     WHERE at >= $1
       AND ($2::uuid IS NULL OR (at, id) < ((SELECT at FROM audit WHERE id = $2), $2))
       AND ($3::uuid IS NULL OR org_id = $3)
       AND ($4::text[] IS NULL OR subject = ANY($4) AND action ~ '^(zone|rollout|certificate)[.]')
       AND ($5::text IS NULL OR lower($5) IN (lower(actor), actor_id::text))
       AND ($6::text IS NULL OR $6 IN (action, split_part(action, '.', 1)))
       AND ($7::text IS NULL OR lower(subject) IN (lower($7), $9))
     ORDER BY at DESC, id DESC LIMIT $8`,
    [
      new Date(sinceToMs(since)),
      cursor,
      orgId,
      zones,
      actor,
      action,
      subject,
      limit + 1,
      asciiSearch(subject ?? ''),
    ],
  );
  const entries = rows.map((row) => ({ ...row, at: row.at.toISOString() }));
  return toPage(entries, query, ({ id }) => id);
}

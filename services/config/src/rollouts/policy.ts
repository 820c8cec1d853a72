import type { RolloutPolicy } from '@tidemark/contracts';
import { audit } from '../audit/store.ts';
import type { Queries } from '../database/database.ts';
import type { LogTransaction } from '../log/log-writer.ts';

export type PolicyHolder = { table: 'orgs' | 'zones'; id: string; orgId: string };
export type NamedHolder = PolicyHolder & { name: string };

export async function readPolicy(
  database: Queries,
  { table, id, orgId }: PolicyHolder,
): Promise<RolloutPolicy> {
  const [row] = await database.rows<{ own: boolean | null; of_org: boolean | null }>(
    `SELECT (SELECT require_rollouts FROM ${table} WHERE id = $1) AS own,
       (SELECT require_rollouts FROM orgs WHERE id = $2) AS of_org`,
    [id, orgId],
  );
  return { require_rollouts: Boolean(row?.own), in_force: Boolean(row?.own || row?.of_org) };
}

export async function setPolicy(
  transaction: LogTransaction,
  holder: NamedHolder,
  isRequired: boolean,
): Promise<RolloutPolicy> {
  const changed = await transaction.rows(
    `UPDATE ${holder.table} SET require_rollouts = $2
     WHERE id = $1 AND coalesce(require_rollouts, false) <> $2 RETURNING 1`,
    [holder.id, isRequired],
  );
  if (changed.length > 0) {
    audit(transaction, {
      action: holder.table === 'orgs' ? 'org.policy_set' : 'zone.policy_set',
      subject: holder.name,
      orgId: holder.orgId,
      details: [isRequired ? 'rollouts are required' : 'rollouts are not required'],
    });
  }
  return readPolicy(transaction, holder);
}

import type { RolloutPolicy } from '@tidemark/contracts';
import type { Queries } from '../database/database.ts';

export type PolicyHolder = { table: 'orgs' | 'zones'; id: string; orgId: string };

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
  database: Queries,
  holder: PolicyHolder,
  isRequired: boolean,
): Promise<RolloutPolicy> {
  const sql = `UPDATE ${holder.table} SET require_rollouts = $2 WHERE id = $1`;
  await database.rows(sql, [holder.id, isRequired]);
  return readPolicy(database, holder);
}

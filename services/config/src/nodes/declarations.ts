import type { NodeDeclaration } from '@tidemark/rpc';
import type { Queries } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';

// What nodes say of themselves in their polls.

/** Only the first word on its role counts, or whoever stole a DNS node's token could claim the keys. */
export async function saveDeclaration(
  database: Queries,
  { nodeId, servesWeb, nameservers }: NodeDeclaration,
): Promise<void> {
  await database.rows(
    `UPDATE nodes SET tls_keys = coalesce(tls_keys, $2), nameservers = coalesce($3, nameservers)
     WHERE id = $1 AND (tls_keys IS NULL OR nameservers IS DISTINCT FROM coalesce($3, nameservers))`,
    [nodeId, servesWeb, nameservers],
  );
}

export async function readNameservers(database: Queries): Promise<string[]> {
  const rows = await database.rows<{ name: string }>(
    prepared('SELECT DISTINCT unnest(nameservers) AS name FROM nodes WHERE revoked_at IS NULL'),
  );
  return rows.map(({ name }) => name);
}

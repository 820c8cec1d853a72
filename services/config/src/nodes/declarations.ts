import { listSome } from '@tidemark/contracts';
import { DNS_ZONES, resubscribe, subscriptionsOf } from '@tidemark/core';
import type { NodeDeclaration } from '@tidemark/rpc';
import { audit } from '../audit/store.ts';
import type { Queries } from '../database/database.ts';
import { SYSTEM } from '../log/actor.ts';
import type { LogWriter } from '../log/log-writer.ts';
import { lockLiveNode, saveNode } from './store.ts';

// What nodes say of themselves in their polls.

/** Only the first word on its role counts, or whoever stole a DNS node's token could claim the keys. */
export async function saveDeclaration(
  database: Queries,
  { nodeId, servesWeb, lacksDnssec, nameservers }: NodeDeclaration,
): Promise<void> {
  await database.rows(
    `UPDATE nodes SET tls_keys = coalesce(tls_keys, $2), nameservers = coalesce($3, nameservers),
       lacks_dnssec = coalesce($4, lacks_dnssec)
     WHERE id = $1 AND (tls_keys IS NULL OR lacks_dnssec IS DISTINCT FROM $4
       OR nameservers IS DISTINCT FROM coalesce($3, nameservers))`,
    [nodeId, servesWeb, nameservers, lacksDnssec],
  );
}

export async function logSubscriptions(
  log: LogWriter,
  nodeId: string,
  wanted: string[],
): Promise<void> {
  await log.write(SYSTEM, async (transaction) => {
    const row = await lockLiveNode(transaction, nodeId);
    const node = { subscriptions: row.subscriptions ?? undefined };
    if (String(subscriptionsOf(node)) === String(wanted)) return;
    const taken = wanted.map((name) => (name === DNS_ZONES ? 'DNS zones' : name));
    const details = [`its settings take ${listSome(taken) || 'nothing'}`];
    audit(transaction, { action: 'node.changed', subject: row.name, details });
    await saveNode(transaction, (at, revision) => ({
      ...row,
      subscriptions: resubscribe(node, wanted, { revision, atMs: at.getTime() }),
    }));
  });
}

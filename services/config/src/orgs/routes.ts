import { count, type Identity, type Org, routes } from '@tidemark/contracts';
import { ProblemError } from '@tidemark/runtime';
import { audit } from '../audit/store.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { Parts } from '../parts.ts';
import { deleteTokensWhere } from '../tokens/store.ts';
import { deleteWebhooks } from '../webhooks/store.ts';
import { createOrg, findOrg, listOrgs, lockOrg } from './store.ts';

async function deleteOrg(transaction: LogTransaction, org: Org): Promise<void> {
  const zoneCount = await lockOrg(transaction, org);
  if (zoneCount > 0) {
    const detail = `Organisation "${org.name}" still has ${count(zoneCount, 'zone')}. Delete its zones first.`;
    throw new ProblemError('org_not_empty', detail);
  }
  await deleteWebhooks(transaction, org.id);
  await deleteTokensWhere(transaction, 'org_id', org.id);
  audit(transaction, { action: 'org.deleted', subject: org.name, orgId: org.id });
  await transaction.append(() => ({ kind: 'org', id: org.id, name: org.name, deleted: true }));
  await transaction.rows('UPDATE orgs SET deleted_at = now() WHERE id = $1', [org.id]);
}

export function addOrgRoutes({ api, database, log }: Parts): void {
  api.route(routes.whoami, async ({ caller }) => ({
    token_id: caller.id,
    name: caller.name ?? '',
    role: caller.role as Identity['role'],
    org: caller.orgId === null ? null : await findOrg(database, caller, caller.orgId),
    zones: caller.zones ?? null,
    records: caller.records ?? null,
  }));

  api.route(routes.createOrg, ({ caller, body }) =>
    log.write(caller, (transaction) => createOrg(transaction, body.name)),
  );

  api.route(routes.listOrgs, ({ caller, query }) => listOrgs(database, caller, query));

  api.route(routes.getOrg, ({ caller, params }) => findOrg(database, caller, params.org));

  api.route(routes.deleteOrg, async ({ caller, params }) => {
    const org = await findOrg(database, caller, params.org);
    await log.write(caller, (transaction) => deleteOrg(transaction, org));
  });
}

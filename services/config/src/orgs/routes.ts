import { type Identity, routes } from '@tidemark/contracts';
import type { Parts } from '../parts.ts';
import { createOrg, deleteOrg, findOrg, listOrgs } from './store.ts';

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

import {
  count,
  type Identity,
  listSome,
  type Org,
  routes,
  type UpdateOrg,
} from '@tidemark/contracts';
import { invalid, notFound, ProblemError } from '@tidemark/runtime';
import { audit } from '../audit/store.ts';
import type { Queries } from '../database/database.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { checkPoolsExist } from '../nodes/store.ts';
import type { Parts } from '../parts.ts';
import { deleteTokens, findToken } from '../tokens/store.ts';
import { deleteWebhooks } from '../webhooks/store.ts';
import {
  createOrg,
  findOrg,
  listOrgs,
  lockOrg,
  lockOrgPools,
  ORG_COLUMNS,
  type OrgRow,
  toOrg,
} from './store.ts';

async function deleteOrg(transaction: LogTransaction, org: Org): Promise<void> {
  const zoneCount = await lockOrg(transaction, org);
  if (zoneCount > 0) {
    const detail = `Organisation "${org.name}" still has ${count(zoneCount, 'zone')}. Delete its zones first.`;
    throw new ProblemError('org_not_empty', detail);
  }
  await deleteWebhooks(transaction, org.id);
  await deleteTokens(transaction, 'org_id = $1', [org.id]);
  audit(transaction, { action: 'org.deleted', subject: org.name, orgId: org.id });
  await transaction.append(() => ({ kind: 'org', id: org.id, name: org.name, deleted: true }));
  await transaction.rows('UPDATE orgs SET deleted_at = now() WHERE id = $1', [org.id]);
}

/** Its zones' nodes would show it the other pools. */
async function checkZonesWithin(database: Queries, { id, name, pools }: Org): Promise<void> {
  const outside = await database.rows<{ pool: string }>(
    `SELECT DISTINCT pool FROM zones, unnest(pools) pool
     WHERE org_id = $1 AND NOT deleted AND pool <> ALL($2) ORDER BY pool`,
    [id, pools],
  );
  if (outside.length === 0) return;
  const message = `${name} has zones in ${listSome(outside.map(({ pool }) => pool))}; take them out first, with \`pools remove\``;
  throw invalid([{ field: 'pools', message }]);
}

async function updateOrg(
  transaction: LogTransaction,
  { id, name }: Org,
  change: UpdateOrg,
): Promise<Org> {
  const pools = change.pools && [...new Set(change.pools)].sort();
  const before = pools ? await lockOrgPools(transaction, id) : null;
  await checkPoolsExist(transaction, pools?.filter((pool) => !before?.includes(pool)) ?? []);
  const [row] = await transaction.rows<OrgRow>(
    `UPDATE orgs SET pools = CASE WHEN $2 THEN $3 ELSE pools END,
       create_zones = coalesce($4, create_zones), suspended = coalesce($5, suspended)
     WHERE id = $1 AND deleted_at IS NULL RETURNING ${ORG_COLUMNS}`,
    [id, pools !== undefined, pools, change.create_zones, change.suspended],
  );
  if (!row) throw notFound('organisation', name);
  const org = toOrg(row);
  if (pools) await checkZonesWithin(transaction, org);
  const details = Object.entries(change).map(
    ([field, value]) => `${field} ${String(value ?? 'any') || 'none'}`,
  );
  if (details.length > 0)
    audit(transaction, { action: 'org.changed', subject: name, orgId: id, details });
  return org;
}

export function addOrgRoutes({ api, database, log }: Parts): void {
  api.route(routes.whoami, async ({ caller }) => {
    const { name, expires_at, is_sign_in } = await findToken(database, caller.id);
    return {
      token_id: caller.id,
      name,
      role: caller.role as Identity['role'],
      org: caller.org ?? null,
      zones: caller.zones ?? null,
      records: caller.records ?? null,
      expires_at,
      is_sign_in,
    };
  });

  api.route(routes.createOrg, ({ caller, body }) =>
    log.write(caller, (transaction) => createOrg(transaction, body.name)),
  );

  api.route(routes.listOrgs, ({ caller, query }) => listOrgs(database, caller, query));

  api.route(routes.getOrg, ({ caller, params }) => findOrg(database, caller, params.org));

  api.route(routes.updateOrg, async ({ caller, params, body }) => {
    const org = await findOrg(database, caller, params.org);
    return log.write(caller, (transaction) => updateOrg(transaction, org, body));
  });

  api.route(routes.deleteOrg, async ({ caller, params }) => {
    const org = await findOrg(database, caller, params.org);
    await log.write(caller, (transaction) => deleteOrg(transaction, org));
  });
}

import {
  DEFAULT_POOL,
  type Page,
  type Pool,
  routes,
  type Zone,
  type ZonesQuery,
} from '@tidemark/contracts';
import { ProblemError } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { toPage } from '../database/paging.ts';
import type { Scope } from '../orgs/scope.ts';
import { scopeOf } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { findOwner, type ListedRow, toZone } from './zone-store.ts';

const IN_SCOPE = `NOT deleted AND ($1::uuid IS NULL OR org_id = $1)
  AND ($2::text[] IS NULL OR name = ANY($2))`;

async function listZones(
  database: Queries,
  { orgId, zones }: Scope,
  query: ZonesQuery,
  onlyIds?: string[],
): Promise<Page<Zone>> {
  const { cursor = '', search = '', pool, former_pool, limit } = query;
  const rows = await database.rows<ListedRow & { org: string }>(
    `SELECT id, org_id, name, version, pools, settings, record_count, created_at, updated_at,
       (SELECT name FROM orgs WHERE id = org_id) AS org
     FROM zones
     WHERE ${IN_SCOPE} AND name > $3 AND strpos(name, $4) > 0
       AND ($5::text IS NULL OR $5 = ANY(pools))
       AND ($6::text IS NULL
         OR $6 <> ALL(pools) AND stints @> jsonb_build_array(jsonb_build_object('pool', $6)))
       AND ($7::uuid[] IS NULL OR id = ANY($7))
     ORDER BY name LIMIT $8`,
    [orgId, zones, cursor, search.toLowerCase(), pool, former_pool, onlyIds, limit + 1],
  );
  const listed = rows.map((row) => ({ ...toZone(row), org: row.org }));
  return toPage(listed, query, (zone) => zone.name);
}

async function listStuckZones(
  { database, propagation }: Parts,
  scope: Scope,
  query: ZonesQuery,
): Promise<Page<Zone>> {
  const { cursor: after = '', search, limit } = query;
  const request = { ...scope, search: search?.toLowerCase(), after, limit };
  const stuck = await propagation.ask('stuck-zones', request);
  const reasons = new Map(stuck.items.map(({ zoneId, why }) => [zoneId, why]));
  const page = await listZones(database, scope, query, [...reasons.keys()]);
  return {
    items: page.items.map((zone) => ({ ...zone, why_stuck: reasons.get(zone.zone_id) })),
    next_cursor: page.next_cursor ?? stuck.next,
  };
}

function listPools(database: Queries, { orgId, zones }: Scope): Promise<Pool[]> {
  return database.rows<Pool>(
    `SELECT pool AS name, sum(nodes)::int AS nodes, sum(zones)::int AS zones FROM (
       SELECT $3::text AS pool, 0 AS nodes, 0 AS zones
       UNION ALL SELECT pool, 1, 0 FROM nodes WHERE revoked_at IS NULL
       UNION ALL SELECT unnest(pools), 0, 1 FROM zones WHERE ${IN_SCOPE}
     ) members GROUP BY pool ORDER BY pool COLLATE "C"`,
    [orgId, zones, DEFAULT_POOL],
  );
}

export function addInventoryRoutes(parts: Parts): void {
  const { api, database } = parts;

  for (const route of [routes.listZones, routes.listAllZones]) {
    api.route(route, async (call) => {
      const scope = await scopeOf(database, call);
      const { query } = call;
      return query.stuck ? listStuckZones(parts, scope, query) : listZones(database, scope, query);
    });
  }

  for (const route of [routes.listPools, routes.listOrgPools]) {
    api.route(route, async (call) => ({
      items: await listPools(database, await scopeOf(database, call)),
    }));
  }

  api.route(routes.getZoneOwner, async ({ params: { zone } }) => {
    const owner = await findOwner(database, zone);
    if (owner) return owner;
    throw new ProblemError('not_found', `No organisation has a zone ${JSON.stringify(zone)}.`);
  });
}

import {
  DEFAULT_POOL,
  LIMITS,
  type Page,
  type Pool,
  routes,
  type Zone,
  type ZonesQuery,
} from '@tidemark/contracts';
import { normaliseSearch } from '@tidemark/dns';
import { ProblemError } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { toPage } from '../database/paging.ts';
import { IS_BUNDLE, LIVE_IN_SCOPE, type Scope } from '../orgs/scope.ts';
import { scopeOf } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { findUnicodeNames } from '../zones/unicode-search.ts';
import { findOwner, identifyZone, type ListedRow, toZone } from '../zones/zone-store.ts';

function storedNameOf({ kind, org, name }: Zone): string {
  return kind === 'files' ? `${org}/${name}` : name;
}

async function listZones(
  database: Queries,
  scope: Scope,
  query: ZonesQuery,
  onlyIds?: string[],
): Promise<Page<Zone>> {
  const { cursor = '', pool, former_pool, kind, limit } = query;
  const { orgId, zones } = scope;
  const search = normaliseSearch(query.search ?? '');
  const live = `zones WHERE ${LIVE_IN_SCOPE}`;
  const unicodeNames = await findUnicodeNames(database, search, live, [orgId, zones]);
  const rows = await database.rows<ListedRow & { org: string }>(
    `SELECT id, org_id, name, version, pools, settings, record_count, created_at, updated_at,
       (SELECT name FROM orgs WHERE id = org_id) AS org
     FROM zones
     WHERE ${LIVE_IN_SCOPE} AND name > $3 AND (strpos(name, $4) > 0 OR name = ANY($9))
       AND ($5::text IS NULL OR $5 = ANY(pools))
       AND ($6::text IS NULL
         OR $6 <> ALL(pools) AND memberships @> jsonb_build_array(jsonb_build_object('pool', $6)))
       AND ($7::uuid[] IS NULL OR id = ANY($7)) AND ($10::text IS NULL OR (${IS_BUNDLE}) = ($10 = 'files'))
     ORDER BY name LIMIT $8`,
    [orgId, zones, cursor, search, pool, former_pool, onlyIds, limit + 1, unicodeNames, kind],
  );
  const listed = rows.map((row) => ({ ...toZone(row), org: row.org }));
  return toPage(listed, query, storedNameOf);
}

async function listStuckZones(
  { database, propagation }: Parts,
  scope: Scope,
  query: ZonesQuery,
): Promise<Page<Zone>> {
  const { cursor: after = '', limit, search, pool, former_pool, kind } = query;
  // Filtered first, or the matches would be spread over pages that are otherwise empty.
  const isFiltered = Boolean(search || pool || former_pool || kind);
  const matches = isFiltered
    ? await listZones(database, scope, { ...query, limit: LIMITS.pageSize })
    : null;
  const behind = await propagation.ask('zones-behind', {
    orgId: scope.orgId,
    zones: matches?.items.map(storedNameOf) ?? scope.zones,
    states: query.unserved ? ['stuck', 'pending', 'unserved'] : ['stuck', 'pending'],
    after,
    limit,
  });
  const progressById = new Map(behind.items.map(({ zone_id, progress }) => [zone_id, progress]));
  const page = await listZones(database, scope, query, [...progressById.keys()]);
  return {
    items: page.items.map((zone) => ({ ...zone, propagation: progressById.get(zone.zone_id) })),
    next_cursor: page.next_cursor ?? behind.next ?? matches?.next_cursor ?? null,
  };
}

/** The list is still of use while the propagation service is away. */
async function withProgress({ propagation }: Parts, page: Page<Zone>): Promise<Page<Zone>> {
  const zoneIds = page.items.map((zone) => zone.zone_id);
  const progress = await propagation.ask('zone-progress', { zoneIds }).catch(() => []);
  return {
    ...page,
    items: page.items.map((zone, place) => ({
      ...zone,
      propagation: progress[place] ?? undefined,
    })),
  };
}

export function listPools(database: Queries, { orgId, zones }: Scope): Promise<Pool[]> {
  return database.rows<Pool>(
    `SELECT pool AS name, sum(nodes)::int AS nodes, sum(zones)::int AS zones FROM (
       SELECT $3::text AS pool, 0 AS nodes, 0 AS zones
       UNION ALL SELECT pool, 1, 0 FROM nodes WHERE revoked_at IS NULL
       UNION ALL SELECT unnest(pools), 0, 1 FROM zones WHERE ${LIVE_IN_SCOPE}
     ) members WHERE coalesce((SELECT pools FROM orgs WHERE id = $1) @> ARRAY[pool], true) GROUP BY pool ORDER BY pool COLLATE "C"`,
    [orgId, zones, DEFAULT_POOL],
  );
}

export function addInventoryRoutes(parts: Parts): void {
  const { api, database } = parts;

  api.route([routes.listZones, routes.listAllZones], async (call) => {
    const scope = await scopeOf(database, call);
    const { query } = call;
    if (query.stuck) return listStuckZones(parts, scope, query);
    const page = await listZones(database, scope, query);
    return query.propagation ? withProgress(parts, page) : page;
  });

  api.route([routes.listPools, routes.listOrgPools], async (call) => ({
    items: await listPools(database, await scopeOf(database, call)),
  }));

  api.route(routes.identifyZone, (call) => identifyZone(database, call));

  api.route(routes.getZoneOwner, async ({ params: { zone } }) => {
    const owner = await findOwner(database, zone);
    if (owner) return owner;
    throw new ProblemError('not_found', `No organisation has a zone ${JSON.stringify(zone)}.`);
  });
}

import type { EdgeNode, NodeImpact } from '@tidemark/contracts';
import { DNS_ZONES, subscriptionFor } from '@tidemark/core';
import type { Queries } from '../database/database.ts';
import { IS_BUNDLE } from '../orgs/scope.ts';

const EXAMPLES = 10;

/** A row for each node that is not revoked, and each of its subscriptions. */
const SUBSCRIPTIONS = `(
  SELECT id, pool, each->>'pool' AS subscription
  FROM nodes, jsonb_array_elements(coalesce(subscriptions, '[{"pool": "${DNS_ZONES}"}]')) each
  WHERE revoked_at IS NULL AND each->>'until' IS NULL) subscribed`;

/** $1: the node. $2: its pool. $3: the pool that it would move to, or null. */
const IMPACT = `
  WITH taken AS (
    SELECT subscription, array_agg(DISTINCT pool) FILTER (WHERE id <> $1) AS other_pools
    FROM ${SUBSCRIPTIONS} GROUP BY subscription HAVING bool_or(id = $1)
  ), wanted AS (
    SELECT name, pools, NOT pools && coalesce(other_pools, '{}') AS is_unserved
    FROM zones JOIN taken ON subscription = CASE WHEN ${IS_BUNDLE} THEN name ELSE '${DNS_ZONES}' END
    WHERE NOT deleted
  ), dropped AS (
    SELECT * FROM wanted WHERE $2 = ANY(pools) AND ($3::text IS NULL OR $3 <> ALL(pools))
  )
  SELECT count(*) AS zones_dropped, count(*) FILTER (WHERE is_unserved) AS zones_unserved,
    (SELECT count(*) FROM wanted WHERE $3 = ANY(pools)) AS zones_after,
    ARRAY(SELECT name FROM dropped ORDER BY is_unserved DESC, name LIMIT ${EXAMPLES}) AS examples
  FROM dropped`;

export async function hasNodeFor(
  database: Queries,
  zone: { name: string; pools: string[] },
): Promise<boolean> {
  const sql = `SELECT FROM ${SUBSCRIPTIONS} WHERE pool = ANY($1) AND subscription = $2 LIMIT 1`;
  return (await database.rows(sql, [zone.pools, subscriptionFor(zone)])).length > 0;
}

/** What a node would stop serving if it were moved to the pool or, without one, revoked. */
export async function readImpact(
  database: Queries,
  node: EdgeNode,
  pool?: string,
): Promise<NodeImpact> {
  const served = node.revoked_at === null ? node.pool : null;
  const [impact] = await database.rows<NodeImpact>(IMPACT, [node.id, served, pool]);
  return impact as NodeImpact;
}

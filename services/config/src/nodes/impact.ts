import type { EdgeNode, NodeImpact } from '@tidemark/contracts';
import type { Queries } from '../database/database.ts';

const EXAMPLES = 10;

/** $1: the node. $2: its pool. $3: the pool that it would move to, or null. */
const IMPACT = `
  WITH other_pools AS (
    SELECT coalesce(array_agg(DISTINCT pool), '{}') AS pools FROM nodes
    WHERE id <> $1 AND revoked_at IS NULL
  ), dropped AS (
    SELECT name, NOT pools && (SELECT pools FROM other_pools) AS is_unserved FROM zones
    WHERE NOT deleted AND $2 = ANY(pools) AND ($3::text IS NULL OR $3 <> ALL(pools))
  )
  SELECT count(*) AS zones_dropped, count(*) FILTER (WHERE is_unserved) AS zones_unserved,
    (SELECT count(*) FROM zones WHERE NOT deleted AND $3 = ANY(pools)) AS zones_after,
    ARRAY(SELECT name FROM dropped ORDER BY is_unserved DESC, name LIMIT ${EXAMPLES}) AS examples
  FROM dropped`;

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

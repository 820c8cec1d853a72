import type { RecordDiff } from '@tidemark/contracts';
import type { ReplacedTtl } from '@tidemark/core';
import { NEGATIVE_TTL_SECONDS, SOA_TTL_SECONDS } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import type { Hiding } from './hiding.ts';
import { namesIfFew } from './record-store.ts';
import type { ZoneRow } from './zone-store.ts';

interface Change {
  records: RecordDiff[];
  hiding: Hiding;
}

// Newest first. The week is for nodes that took a version late, and so served its predecessor longer.
const REPLACED_EARLIER = `
  SELECT version, (extract(epoch FROM created_at) * 1000)::bigint AS "atMs", max(ttl) AS "ttlSeconds"
  FROM record_sets sets JOIN zone_versions ON zone_versions.zone_id = $1 AND version = until_version
  WHERE sets.zone_id = $1 AND until_version IS NOT NULL AND ttl > $3
    AND ($2::text[] IS NULL OR name = ANY($2))
    AND created_at + ttl * interval '1 second' > now() - interval '7 days'
  GROUP BY version, created_at ORDER BY version DESC`;

function longest(ttls: number[]): number {
  return ttls.reduce((longer, ttl) => Math.max(longer, ttl), 0);
}

function longestReplaced({ records, hiding }: Change): number {
  // Where a set is new, the answer was a wildcard's, or that there is none.
  const ofNewSet = longest([NEGATIVE_TTL_SECONDS, ...hiding.wildcards.map(({ ttl }) => ttl)]);
  const ttls = records.map(({ name, type, before }) => {
    if (before) return before.ttl;
    return name === '@' && type === 'NS' ? SOA_TTL_SECONDS : ofNewSet;
  });
  return longest([...ttls, ...hiding.existing.map(({ ttl }) => ttl)]);
}

async function longestInZone(database: Queries, zoneId: string): Promise<number> {
  const sql =
    'SELECT max(ttl) AS ttl FROM record_sets WHERE zone_id = $1 AND until_version IS NULL';
  return (await database.rows<{ ttl: number | null }>(sql, [zoneId]))[0]?.ttl ?? 0;
}

/** The TTLs from which `cached_until` is worked out. None if the change alters no DNS answer. */
export async function findReplacedTtls(
  database: Queries,
  zone: ZoneRow,
  next: ZoneRow,
  change: Change,
): Promise<ReplacedTtl[]> {
  const own = { version: next.version, atMs: Date.now() };
  if (next.pools.length === 0) {
    if (zone.pools.length === 0) return [];
    const ttls = [SOA_TTL_SECONDS, await longestInZone(database, zone.id)];
    return [{ ...own, ttlSeconds: longest(ttls) }];
  }
  if (zone.pools.length === 0) {
    const hidden = change.hiding.existing.map(({ ttl }) => ttl);
    return [{ ...own, ttlSeconds: longest([NEGATIVE_TTL_SECONDS, ...hidden]) }];
  }
  if (change.records.length === 0) return [];

  let ttlSeconds = longestReplaced(change);
  const replaced = [{ ...own, ttlSeconds }];
  // A TTL that was lowered just before the change has not yet run out in caches.
  const values = [zone.id, namesIfFew(change.records), ttlSeconds];
  for (const earlier of await database.rows<ReplacedTtl>(REPLACED_EARLIER, values)) {
    if (earlier.ttlSeconds <= ttlSeconds) continue;
    ttlSeconds = earlier.ttlSeconds;
    replaced.push(earlier);
  }
  return replaced;
}

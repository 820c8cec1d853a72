import type { Queries } from '../database/database.ts';
import type { Keyring } from '../keyring.ts';

/**
 * What is wrong with a row of `dnssec_checks` joined to its zone, in words, or null.
 * `secretIds` is the parameter that holds the keyring's ids.
 */
export function faultExpression(secretIds: string): string {
  const unreadable = `SELECT zone_id FROM dnssec_keys keys JOIN zones owner ON owner.id = zone_id
    WHERE split_part(private_key, '.', 1) <> ALL(${secretIds})
      AND owner.dnssec->'keys' @> jsonb_build_array(jsonb_build_object('id', keys.id))`;
  // Before the first DS and after the last, such a node breaks nothing.
  const unable = `SELECT name FROM nodes WHERE lacks_dnssec AND revoked_at IS NULL AND pool = ANY(zones.pools)
    AND zones.dnssec->>'stage' NOT IN ('signing', 'unsigning', 'off') ORDER BY name LIMIT 1`;
  return `coalesce(
    CASE WHEN zones.id IN (${unreadable})
      THEN 'Its key was encrypted under a secret that is not in TIDEMARK_SECRET_KEY, so nothing can be signed.' END,
    'A restore has lost the key ' || lost_key || ', which a node still serves. Import it again, or use dnssec abandon.',
    (${unable}) || ' serves it unsigned, which resolvers that have its DS refuse. Upgrade that agent, give it zone files, or revoke it.',
    error)`;
}

export async function readFault(
  database: Queries,
  keyring: Keyring,
  zoneId: string,
): Promise<string | null> {
  const [row] = await database.rows<{ fault: string | null }>(
    `SELECT ${faultExpression('$2')} AS fault FROM dnssec_checks JOIN zones ON zones.id = zone_id WHERE zone_id = $1`,
    [zoneId, keyring.ids],
  );
  return row?.fault ?? null;
}

import { fullOwnerName, isHostName, selfAndParents } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import type { ZoneRow } from '../zones/zone-store.ts';

/** As full names. */
export function listedHostsOf({ name: zone, settings }: ZoneRow): string[] {
  return (settings.hosts ?? []).map(({ name }) => fullOwnerName(name, zone));
}

/** The hosts that edges proxy and that a certificate can name: none in a zone or delegation below. */
export async function readHosts(
  database: Queries,
  zone: ZoneRow,
  extra: string[] = [],
): Promise<string[]> {
  const rows = await database.rows<{ name: string; is_cut: boolean }>(
    `SELECT name || '.' || $2 AS name, type = 'NS' AS is_cut FROM record_sets
     WHERE zone_id = $1 AND until_version IS NULL AND name <> '@' AND type IN ('A', 'AAAA', 'CNAME', 'NS')
     UNION
     SELECT name, true FROM zones
     WHERE NOT deleted AND reverse(name) > reverse('.' || $2) AND reverse(name) < reverse('/' || $2)`,
    [zone.id, zone.name],
  );
  const cuts = new Set(rows.filter(({ is_cut }) => is_cut).map(({ name }) => name));
  const names = new Set([...rows.map(({ name }) => name), ...extra]);
  names.delete(zone.name);
  const hosts = [...names].filter(
    (name) => isHostName(name) && !selfAndParents(name).some((each) => cuts.has(each)),
  );
  return [zone.name, ...hosts.sort()];
}

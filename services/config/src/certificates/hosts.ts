import { covers, selfAndParents } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import type { ZoneRow } from '../zones/zone-store.ts';

const HOST_NAME = /^(\*\.)?([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)*[a-z0-9-]+$/;

/** The hosts that edges proxy and that a certificate can name: none in a zone or delegation below. */
export async function readHosts(database: Queries, zone: ZoneRow): Promise<string[]> {
  const rows = await database.rows<{ name: string; is_cut: boolean }>(
    `SELECT name || '.' || $2 AS name, type = 'NS' AS is_cut FROM record_sets
     WHERE zone_id = $1 AND until_version IS NULL AND name <> '@' AND type IN ('A', 'AAAA', 'CNAME', 'NS')
     UNION
     SELECT name, true FROM zones
     WHERE NOT deleted AND reverse(name) > reverse('.' || $2) AND reverse(name) < reverse('/' || $2)`,
    [zone.id, zone.name],
  );
  const cuts = new Set(rows.filter(({ is_cut }) => is_cut).map(({ name }) => name));
  const hosts = rows
    .map(({ name }) => name)
    .filter((name) => HOST_NAME.test(name) && !selfAndParents(name).some((each) => cuts.has(each)));
  return [zone.name, ...hosts.sort()];
}

/** CAs refuse a name beside a wildcard that covers it. */
export function namesToOrder(hosts: string[]): string[] {
  const wildcards = hosts.filter((host) => host.startsWith('*.'));
  return hosts.filter((host) => host.startsWith('*.') || !covers(wildcards, host));
}

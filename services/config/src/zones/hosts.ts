import { isRouting } from '@tidemark/contracts';
import {
  fullOwnerName,
  hasOrigin,
  hostRuleFinder,
  isHostName,
  ownerNameOf,
  selfAndParents,
} from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import { zonesBelow } from '../orgs/scope.ts';
import type { ZoneRow } from './zone-store.ts';

/** Of full names. In a zone with no origin at all, the hosts are those that one would serve. */
export function proxyFilter({ name: zone, settings }: ZoneRow): (host: string) => boolean {
  const findRule = hostRuleFinder(settings);
  const isDnsZone = !hasOrigin(settings);
  return (host) => {
    const { origin, isDnsOnly } = findRule(ownerNameOf(host, zone));
    return isDnsZone ? !isDnsOnly : origin !== null;
  };
}

/** Those that are proxied, as full names. */
export function listedHostsOf(zone: ZoneRow): string[] {
  const names = (zone.settings.hosts ?? []).map(({ name }) => fullOwnerName(name, zone.name));
  return names.filter(proxyFilter(zone));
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
     WHERE NOT deleted AND ${zonesBelow('$2')}`,
    [zone.id, zone.name],
  );
  const cuts = new Set(rows.filter(({ is_cut }) => is_cut).map(({ name }) => name));
  const routed = (zone.settings.hosts ?? [])
    .filter(isRouting)
    .map(({ name }) => fullOwnerName(name, zone.name));
  const names = new Set([...rows.map(({ name }) => name), ...routed, ...extra]);
  names.delete(zone.name);
  const hosts = [...names].filter(
    (name) => isHostName(name) && !selfAndParents(name).some((each) => cuts.has(each)),
  );
  return [zone.name, ...hosts.sort()].filter(proxyFilter(zone));
}

import { WafLevel, type ZoneBody } from '@tidemark/contracts';
import * as z from 'zod';
import { isPlainName } from '../../zone-names.ts';
import type { PinnedOrigin } from './origins.ts';

const HOST_TYPES = ['A', 'AAAA', 'CNAME'];

/** All that nginx needs to know of a zone with an origin. */
export const Site = z.object({
  hosts: z.array(z.string()),
  level: WafLevel,
  origin: z.object({ url: z.string(), addresses: z.array(z.string()) }),
});
export type Site = z.output<typeof Site>;

/** By zone name. A zone with no origin is here too, as null: no other zone may take its hosts. */
export type Sites = Map<string, Site | null>;

/** The apex, and each name or wildcard that has an address or an alias. */
export function siteOf(zone: ZoneBody, origin: PinnedOrigin): Site {
  const named = zone.records
    .filter(({ name, type }) => name !== '@' && HOST_TYPES.includes(type))
    .map(({ name }) => `${name}.${zone.name}`)
    .filter((host) => isPlainName(host.replace(/^\*\./, '')));
  const hosts = [...new Set([zone.name, ...named])].sort();
  return { hosts, level: zone.settings.waf_level, origin };
}

/** The name itself, then each of its parents. */
function selfAndParents(host: string): string[] {
  const labels = host.split('.');
  return labels.map((_label, index) => labels.slice(index).join('.'));
}

export interface Routing {
  served: Map<string, Site>;
  /** Names to turn away, which a parent zone's wildcard would otherwise catch. */
  blocked: string[];
}

/** As in DNS, a host belongs to the most specific zone that contains it. */
export function routeHosts(sites: Sites): Routing {
  const served = new Map<string, Site>();
  const blocked: string[] = [];
  for (const zone of [...sites.keys()].sort()) {
    const site = sites.get(zone);
    for (const host of site?.hosts ?? []) {
      if (site && selfAndParents(host).find((name) => sites.has(name)) === zone)
        served.set(host, site);
    }
    const parents = selfAndParents(zone).slice(1);
    if (parents.some((parent) => sites.get(parent))) {
      blocked.push(...[zone, `*.${zone}`].filter((host) => !served.has(host)));
    }
  }
  return { served, blocked };
}

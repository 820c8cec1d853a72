import {
  DEFAULT_SETTINGS,
  WafExclusion,
  WafLevel,
  WafMode,
  withDefaults,
  type ZoneBody,
  ZoneCertificate,
} from '@tidemark/contracts';
import { covers, HOST_TYPES, selfAndParents } from '@tidemark/dns';
import * as z from 'zod';
import { isPlainName } from '../../zone-names.ts';
import type { PinnedOrigin } from './origins.ts';
import { trafficLabelOf } from './traffic-log.ts';

/** All that nginx needs to know of a zone with an origin. The defaults are for what 0.1.0 saved. */
export const Site = z.object({
  zoneId: z.string().default(''),
  hosts: z.array(z.string()),
  level: WafLevel,
  mode: WafMode.default(DEFAULT_SETTINGS.waf_mode),
  exclusions: z.array(WafExclusion).default([]),
  maxBodyMb: z.number().default(DEFAULT_SETTINGS.max_body_mb),
  origin: z.object({ url: z.string(), addresses: z.array(z.string()) }),
  certificate: ZoneCertificate.optional(),
  forcesHttps: z.boolean().default(false),
  /** Set while the zone is in a rollout. */
  trafficLabel: z.string().optional(),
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
  const counted = zone.rollout && { trafficLabel: trafficLabelOf(zone.rollout) };
  const { waf_level, waf_mode, waf_exclusions, max_body_mb, force_https } = withDefaults(
    zone.settings,
  );
  return {
    zoneId: zone.zone_id.replace(/[^0-9a-f-]/g, ''),
    hosts,
    level: waf_level,
    mode: waf_mode,
    exclusions: waf_exclusions,
    maxBodyMb: max_body_mb,
    origin,
    ...(zone.certificate && { certificate: zone.certificate }),
    forcesHttps: force_https,
    ...counted,
  };
}

/** As in DNS, a host belongs to the most specific zone that contains it. */
export function zoneOfHost(sites: Sites, host: string): string | undefined {
  return selfAndParents(host).find((name) => sites.has(name));
}

/** A host that the certificate does not cover has no HTTPS, and is not redirected to it. */
export function certificateFor({ certificate }: Site, host: string): ZoneCertificate | undefined {
  return certificate && covers(certificate.names, host) ? certificate : undefined;
}

export interface Routing {
  served: Map<string, Site>;
  /** Names to turn away, which a parent zone's wildcard would otherwise catch. */
  blocked: string[];
}

export function routeHosts(sites: Sites): Routing {
  const served = new Map<string, Site>();
  const blocked: string[] = [];
  for (const zone of [...sites.keys()].sort()) {
    const site = sites.get(zone);
    for (const host of site?.hosts ?? []) {
      if (site && zoneOfHost(sites, host) === zone) served.set(host, site);
    }
    const parents = selfAndParents(zone).slice(1);
    if (parents.some((parent) => sites.get(parent))) {
      blocked.push(...[zone, `*.${zone}`].filter((host) => !served.has(host)));
    }
  }
  return { served, blocked };
}

import {
  DEFAULT_SETTINGS,
  isRouting,
  NameSource,
  WafExclusion,
  WafLevel,
  WafMode,
  withDefaults,
  type ZoneBody,
  ZoneCertificate,
} from '@tidemark/contracts';
import {
  APEX,
  covers,
  fullOwnerName,
  HOST_TYPES,
  hostRuleFinder,
  selfAndParents,
} from '@tidemark/dns';
import * as z from 'zod';
import { isPlainName } from '../../zone-names.ts';
import type { PinnedOrigin } from './origins.ts';
import { trafficLabelOf } from './traffic-log.ts';

/** Hosts that share an origin, and the connections to it. */
const Route = z.object({
  hosts: z.array(z.string()),
  origin: z.object({ url: z.string(), addresses: z.array(z.string()) }),
});
export type Route = z.output<typeof Route>;

/** All that nginx needs to know of a zone with an origin. The defaults are for what earlier releases saved. */
const Site = z.object({
  zoneId: z.string().default(''),
  routes: z.array(Route),
  /** Its other hosts, which none of its wildcards may take. */
  unproxied: z.array(z.string()).default([]),
  originHost: NameSource.default(DEFAULT_SETTINGS.origin_host),
  originSni: NameSource.default(DEFAULT_SETTINGS.origin_sni),
  level: WafLevel,
  mode: WafMode.default(DEFAULT_SETTINGS.waf_mode),
  exclusions: z.array(WafExclusion).default([]),
  maxBodyMb: z.number().default(DEFAULT_SETTINGS.max_body_mb),
  certificate: ZoneCertificate.optional(),
  forcesHttps: z.boolean().default(false),
  /** Set while the zone is in a rollout. */
  trafficLabel: z.string().optional(),
});
export type Site = z.output<typeof Site>;

/** Earlier releases saved a site's one route among its own fields. */
export const SavedSite = z.union([
  Site,
  Route.loose().transform((site) => Site.parse({ ...site, routes: [site] })),
]);

/** By zone name. A zone with no origin is here too, as null: no other zone may take its hosts. */
export type Sites = Map<string, Site | null>;

/** The apex, each name or wildcard that has an address or an alias, and those that `hosts` routes. */
function originsByHost({ name: zone, records, settings }: ZoneBody): Map<string, string | null> {
  const named = records.filter(({ type }) => HOST_TYPES.includes(type));
  const routed = settings.hosts?.filter(isRouting) ?? [];
  const findRule = hostRuleFinder(settings);
  const entries = [{ name: APEX }, ...named, ...routed]
    .map(({ name }) => [fullOwnerName(name, zone), findRule(name).origin] as const)
    .filter(([host]) => isPlainName(host.replace(/^\*\./, '')));
  return new Map(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A connection that was opened under one name cannot carry another's requests. */
export function asksForVisitorName({ originSni }: Pick<Site, 'originSni'>, url: string): boolean {
  return originSni === 'visitor' && url.startsWith('https:');
}

/** `origins` has each of the zone's, by its URL. */
export function siteOf(zone: ZoneBody, origins: Map<string, PinnedOrigin>): Site {
  const settings = withDefaults(zone.settings);
  const originSni = settings.origin_sni;
  const routes = new Map<string, Route>();
  const unproxied: string[] = [];
  for (const [host, url] of originsByHost(zone)) {
    const origin = url === null ? undefined : origins.get(url);
    if (!origin) {
      unproxied.push(host);
      continue;
    }
    // Not every host, since each pool slows nginx for all zones.
    const isMain = host === zone.name || host === `www.${zone.name}`;
    const hasOwnPool = isMain && asksForVisitorName({ originSni }, origin.url);
    const key = hasOwnPool ? host : origin.url;
    const route = routes.get(key) ?? { hosts: [], origin };
    route.hosts.push(host);
    routes.set(key, route);
  }
  return {
    zoneId: zone.zone_id.replace(/[^0-9a-f-]/g, ''),
    routes: [...routes.values()],
    unproxied,
    originHost: settings.origin_host,
    originSni,
    level: settings.waf_level,
    mode: settings.waf_mode,
    exclusions: settings.waf_exclusions,
    maxBodyMb: settings.max_body_mb,
    ...(zone.certificate && { certificate: zone.certificate }),
    forcesHttps: settings.force_https,
    ...(zone.rollout && { trafficLabel: trafficLabelOf(zone.rollout) }),
  };
}

export function pinnedOriginsOf(site: Site | null | undefined): PinnedOrigin[] {
  return [...new Map(site?.routes.map(({ origin }) => [origin.url, origin])).values()];
}

/** As in DNS, a host belongs to the most specific zone that contains it. */
export function zoneOfHost(sites: Sites, host: string): string | undefined {
  return selfAndParents(host).find((name) => sites.has(name));
}

/** A host that the certificate does not cover has no HTTPS, and is not redirected to it. */
export function certificateFor({ certificate }: Site, host: string): ZoneCertificate | undefined {
  return certificate && covers(certificate.names, host) ? certificate : undefined;
}

export interface SiteRoute {
  site: Site;
  route: Route;
}

interface Routing {
  served: Map<string, SiteRoute>;
  /** Names to turn away, which a wildcard would otherwise catch. */
  blocked: string[];
}

export function routeHosts(sites: Sites): Routing {
  const served = new Map<string, SiteRoute>();
  const blocked = new Set<string>();
  for (const [zone, site] of [...sites].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const isOwn = (host: string): boolean => zoneOfHost(sites, host) === zone;
    for (const route of site?.routes ?? []) {
      for (const host of route.hosts) if (site && isOwn(host)) served.set(host, { site, route });
    }
    const parents = selfAndParents(zone).slice(1);
    const hasSiteAbove = isPlainName(zone) && parents.some((parent) => sites.get(parent));
    for (const host of [...(site?.unproxied ?? []), ...(hasSiteAbove ? [zone, `*.${zone}`] : [])]) {
      if (isOwn(host) && !served.has(host)) blocked.add(host);
    }
  }
  return { served, blocked: [...blocked] };
}

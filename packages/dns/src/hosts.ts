import { isRouting, type ZoneSettings } from '@tidemark/contracts';
import { selfAndParents } from './names/coverage.ts';
import { APEX } from './names/names.ts';

export interface HostRule {
  /** Null when edges do not proxy the host. */
  origin: string | null;
  /** `hosts` says so, whether or not there is an origin. */
  isDnsOnly: boolean;
}

/** A relative name and the wildcards that stand for it at an edge, the most specific first. */
export function matchingNames(name: string): string[] {
  if (name === APEX) return [name];
  const parents = selfAndParents(name).slice(1);
  return [name, ...parents.map((parent) => `*.${parent}`), '*'];
}

/** The function takes a name or wildcard that is relative to the zone. The most specific entry wins. */
export function hostRuleFinder({ origin, hosts = [] }: ZoneSettings): (name: string) => HostRule {
  const entries = new Map(hosts.filter(isRouting).map((host) => [host.name, host]));
  const ofZone = { origin, isDnsOnly: false };
  if (entries.size === 0) return () => ofZone;
  return (name) => {
    const matching = matchingNames(name).flatMap((each) => entries.get(each) ?? []);
    if (matching[0]?.proxy === false) return { origin: null, isDnsOnly: true };
    return { origin: matching.find((host) => host.origin)?.origin ?? origin, isDnsOnly: false };
  };
}

/** The zone's own, and those of its hosts. */
export function originsOf({ origin, hosts = [] }: ZoneSettings): string[] {
  const origins = [origin, ...hosts.map((host) => host.origin)];
  return [...new Set(origins.filter((url) => typeof url === 'string'))];
}

export function hasOrigin(settings: ZoneSettings): boolean {
  return originsOf(settings).length > 0;
}

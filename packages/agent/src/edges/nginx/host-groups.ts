import { DEFAULT_SETTINGS } from '@tidemark/contracts';
import { asksForVisitorName, type Site, type SiteRoute } from './sites.ts';

/** The sites that share a server block. Each block slows a reload, so there are eight at most. */
export interface HostGroup {
  isInspected: boolean;
  /** Empty if the hosts have the default. */
  ownLimitsMb: Set<number>;
  hosts: string[];
  hasTlsOrigin: boolean;
  /** A TLS session with an origin holds for one name, and these hosts ask one origin for several. */
  mixesNames: boolean;
}

/** So that `include_file` is tested before the first site needs it. */
const EMPTY_GROUP: HostGroup = {
  isInspected: false,
  ownLimitsMb: new Set(),
  hosts: ['tidemark-unused'],
  hasTlsOrigin: false,
  mixesNames: false,
};

export function hasOwnLimit({ maxBodyMb }: Site): boolean {
  return maxBodyMb !== DEFAULT_SETTINGS.max_body_mb;
}

export function mixesNames({ site, route: { hosts, origin } }: SiteRoute): boolean {
  const isOneName = hosts.length === 1 && !hosts[0]?.startsWith('*');
  return asksForVisitorName(site, origin.url) && !isOneName;
}

export function groupHosts(served: Map<string, SiteRoute>): HostGroup[] {
  const groups = new Map<string, HostGroup>();
  for (const [host, { site, route }] of served) {
    const shared = {
      isInspected: site.level !== 'off',
      mixesNames: mixesNames({ site, route }),
    };
    const key = [...Object.values(shared), hasOwnLimit(site)].join();
    const group = groups.get(key) ?? {
      ...shared,
      ownLimitsMb: new Set(),
      hosts: [],
      hasTlsOrigin: false,
    };
    groups.set(key, group);
    group.hosts.push(host);
    if (hasOwnLimit(site)) group.ownLimitsMb.add(site.maxBodyMb);
    group.hasTlsOrigin ||= route.origin.url.startsWith('https:');
  }
  return groups.size > 0 ? [...groups.values()] : [EMPTY_GROUP];
}

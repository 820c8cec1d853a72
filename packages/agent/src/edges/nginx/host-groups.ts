import { DEFAULT_SETTINGS } from '@tidemark/contracts';
import { asksForVisitorName, type SiteRoute } from './sites.ts';

/** The sites that share a server block: they agree on what nginx cannot take from a variable. */
export interface HostGroup {
  isInspected: boolean;
  maxBodyMb: number;
  hosts: string[];
  hasTlsOrigin: boolean;
  /** A TLS session with an origin holds for one name, and these hosts ask one origin for several. */
  mixesNames: boolean;
}

/** So that `include_file` is tested before the first site needs it. */
const EMPTY_GROUP: HostGroup = {
  isInspected: false,
  maxBodyMb: DEFAULT_SETTINGS.max_body_mb,
  hosts: ['tidemark-unused'],
  hasTlsOrigin: false,
  mixesNames: false,
};

export function mixesNames({ site, route: { hosts, origin } }: SiteRoute): boolean {
  const isOneName = hosts.length === 1 && !hosts[0]?.startsWith('*');
  return asksForVisitorName(site, origin.url) && !isOneName;
}

export function groupHosts(served: Map<string, SiteRoute>): HostGroup[] {
  const groups = new Map<string, HostGroup>();
  for (const [host, { site, route }] of served) {
    const shared = {
      isInspected: site.level !== 'off',
      maxBodyMb: site.maxBodyMb,
      mixesNames: mixesNames({ site, route }),
    };
    const key = Object.values(shared).join();
    const group = groups.get(key) ?? { ...shared, hosts: [], hasTlsOrigin: false };
    groups.set(key, group);
    group.hosts.push(host);
    group.hasTlsOrigin ||= route.origin.url.startsWith('https:');
  }
  return groups.size > 0 ? [...groups.values()] : [EMPTY_GROUP];
}

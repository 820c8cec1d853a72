import { DEFAULT_SETTINGS } from '@tidemark/contracts';
import type { Site } from './sites.ts';

/** ModSecurity's time to load a file grows with the square of its rules, and a request meets them all. */
const EXCLUDING_SITES_PER_GROUP = 50;

/** The sites that share a server block: they agree on what nginx cannot take from a variable. */
export interface HostGroup {
  isInspected: boolean;
  maxBodyMb: number;
  hosts: string[];
  sites: Set<Site>;
  /** Set when its sites have exclusions. Those without any share no group with them. */
  exclusionsFile: string | null;
}

export function groupHosts(served: Map<string, Site>): HostGroup[] {
  const groups: HostGroup[] = [];
  const openGroups = new Map<string, HostGroup>();
  for (const [host, site] of served) {
    const { level, maxBodyMb, exclusions } = site;
    const isInspected = level !== 'off';
    const isExcluding = isInspected && exclusions.length > 0;
    const key = `${isInspected} ${maxBodyMb} ${isExcluding}`;
    let group = openGroups.get(key);
    const isFull = isExcluding && group?.sites.size === EXCLUDING_SITES_PER_GROUP;
    if (!group || (isFull && !group.sites.has(site))) {
      const exclusionsFile = isExcluding ? `exclusions-${groups.length}.rules` : null;
      group = { isInspected, maxBodyMb, hosts: [], sites: new Set(), exclusionsFile };
      groups.push(group);
      openGroups.set(key, group);
    }
    group.hosts.push(host);
    group.sites.add(site);
  }
  return groups.length > 0 ? groups : [emptyGroup()];
}

/** So that `include_file` is tested before the first site needs it. */
function emptyGroup(): HostGroup {
  return {
    isInspected: false,
    maxBodyMb: DEFAULT_SETTINGS.max_body_mb,
    hosts: ['tidemark-unused'],
    sites: new Set(),
    exclusionsFile: null,
  };
}

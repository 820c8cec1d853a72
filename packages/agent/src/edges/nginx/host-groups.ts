import { DEFAULT_SETTINGS } from '@tidemark/contracts';
import type { Site } from './sites.ts';

/** The sites that share a server block: they agree on what nginx cannot take from a variable. */
export interface HostGroup {
  isInspected: boolean;
  maxBodyMb: number;
  hosts: string[];
  hasTlsOrigin: boolean;
}

/** So that `include_file` is tested before the first site needs it. */
const EMPTY_GROUP: HostGroup = {
  isInspected: false,
  maxBodyMb: DEFAULT_SETTINGS.max_body_mb,
  hosts: ['tidemark-unused'],
  hasTlsOrigin: false,
};

export function groupHosts(served: Map<string, Site>): HostGroup[] {
  const groups = new Map<string, HostGroup>();
  for (const [host, { level, maxBodyMb, origin }] of served) {
    const isInspected = level !== 'off';
    const key = `${isInspected} ${maxBodyMb}`;
    const group = groups.get(key) ?? { isInspected, maxBodyMb, hosts: [], hasTlsOrigin: false };
    groups.set(key, group);
    group.hosts.push(host);
    group.hasTlsOrigin ||= origin.url.startsWith('https:');
  }
  return groups.size > 0 ? [...groups.values()] : [EMPTY_GROUP];
}

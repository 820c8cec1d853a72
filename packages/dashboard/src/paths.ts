export interface ZoneRef {
  org: string;
  zone: string;
}

export interface RolloutRef extends ZoneRef {
  rollout: string;
}

export type ZoneSection =
  'propagation' | 'history' | 'rollouts' | 'records' | 'waf' | 'tls' | 'settings';

export function orgPath(org: string): string {
  return `/orgs/${encodeURIComponent(org)}`;
}

export function zonePath({ org, zone }: ZoneRef, section: ZoneSection = 'propagation'): string {
  return `${orgPath(org)}/zones/${encodeURIComponent(zone)}/${section}`;
}

export function changePath(zone: ZoneRef, changeId: string): string {
  return `${zonePath(zone)}?change_id=${changeId}`;
}

export function rolloutPath(zone: ZoneRef, rolloutId: string): string {
  return `${zonePath(zone, 'rollouts')}/${rolloutId}`;
}

/** The router decodes a path as a whole, which leaves the slash of `0/25.2.0.192.in-addr.arpa`. */
export function zoneFromPath(segment: string): string {
  return segment.replace(/%2F/gi, '/');
}

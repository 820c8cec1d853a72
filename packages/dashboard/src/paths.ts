export interface ZoneRef {
  org: string;
  zone: string;
}

/** Without an organisation, a page is the operator's and covers all. */
export interface OrgScope {
  org?: string;
}

export type OrgSection = 'overview' | 'zones' | 'audit' | 'webhooks' | 'tokens';

export interface RolloutRef extends ZoneRef {
  rollout: string;
}

export type ZoneSection =
  | 'propagation'
  | 'history'
  | 'rollouts'
  | 'records'
  | 'files'
  | 'waf'
  | 'tls'
  | 'dnssec'
  | 'settings';

export function orgPath(org: string): string {
  return `/orgs/${encodeURIComponent(org)}`;
}

export function sectionPath({ org }: OrgScope, section: OrgSection): string {
  if (org === undefined) return section === 'overview' ? '/' : `/${section}`;
  return section === 'zones' ? orgPath(org) : `${orgPath(org)}/${section}`;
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

export function nodePath(name: string): string {
  return `/fleet/${encodeURIComponent(name)}`;
}

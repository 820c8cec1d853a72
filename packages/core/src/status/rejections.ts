import {
  DNS_CAPABILITIES,
  type NodeRole,
  PROXY_ONLY_CAPABILITY,
  type Rejection,
} from '@tidemark/contracts';
import { descendsFrom } from '../log/ancestry.ts';
import type { Cursor } from '../log/cursor.ts';
import { desiredVersionOf } from '../log/desired.ts';
import type { NodeEntry, ZoneEntry } from '../log/entry.ts';
import type { LogIndex } from '../log/log-index.ts';
import { assignmentsOf } from '../log/subscriptions.ts';
import type { Report } from '../reports/fleet-reports.ts';
import type { Evidence } from './evidence.ts';

const MOST_VERSIONS_SEARCHED = 32;
const TOO_MANY = "the node rejects too many of this organisation's zones to confirm any of them";
const TOO_MANY_PENDING = "the node is still fetching many of this organisation's zones";

/** False until a node whose capabilities have changed confirms the zones that it is sent again. */
export function hasConfirmedCapabilities({ applied, capabilitiesTag }: Report): boolean {
  return applied?.capabilitiesTag === capabilitiesTag;
}

/** With a role, only those that concern its servers. */
export function lackedCapabilities(
  capabilities: readonly string[],
  { requires = [] }: ZoneEntry,
  role?: NodeRole,
): string[] {
  const servesDns = role !== 'web' && !capabilities.includes(PROXY_ONLY_CAPABILITY);
  const applies = (name: string): boolean =>
    DNS_CAPABILITIES.includes(name) ? servesDns : role !== 'dns';
  return requires.filter((needed) => !capabilities.includes(needed) && applies(needed));
}

/** The last version that this one descends from and that needs no other capabilities. Null if none is near. */
export function lastServable(
  index: LogIndex,
  zone: ZoneEntry,
  capabilities: readonly string[],
  role?: NodeRole,
): number | null {
  const oldest = Math.max(1, zone.version - MOST_VERSIONS_SEARCHED);
  for (let version = zone.version - 1; version >= oldest; version -= 1) {
    const earlier = descendsFrom(zone, version) && index.zoneVersion(zone.id, version);
    if (earlier && lackedCapabilities(capabilities, earlier, role).length === 0) return version;
  }
  return null;
}

/** A node drops what it does not understand, and confirms the rest as if it were all. */
export function canServeInFull(report: Report, zone: ZoneEntry, role?: NodeRole): boolean {
  const lacked = lackedCapabilities(report.capabilities, zone, role);
  return lacked.length === 0 && hasConfirmedCapabilities(report);
}

/** The organisations under which a node at this cursor may know the zone. */
export function orgsKnownAt(
  { orgId, formerOrgs = [] }: ZoneEntry,
  cursor: Cursor | null,
): string[] {
  const held = formerOrgs.filter(({ untilRevision }) => (cursor?.revision ?? 0) < untilRevision);
  return [orgId, ...held.map((former) => former.orgId)];
}

/** What the node itself says of the zone, by naming it or its organisation. */
export function reportedRejectionOf(
  zone: ZoneEntry,
  node: NodeEntry,
  report: Report | undefined,
): Rejection | undefined {
  const named = report?.rejections.get(zone.id);
  if (named || !report?.exceptOrgs?.size) return named;
  // A zone that it fails to remove is known by the body that it holds, which may be of any age.
  const knownAt = desiredVersionOf(zone, node) ? report.applied : null;
  const orgId = orgsKnownAt(zone, knownAt).find((id) => report.exceptOrgs?.has(id));
  if (!orgId || assignmentsOf(zone, node).length === 0) return undefined;
  const cause = report.pendingOrgs?.has(orgId)
    ? { reason: TOO_MANY_PENDING, pending: true }
    : { reason: TOO_MANY };
  return { zone_id: zone.id, version: zone.version, serving_version: null, ...cause };
}

/** The node's own rejection of the zone, or else one that names the capabilities that it lacks. */
export function rejectionOf(
  zone: ZoneEntry,
  node: NodeEntry,
  report: Report | undefined,
): Rejection | undefined {
  const reported = reportedRejectionOf(zone, node, report);
  const desired = desiredVersionOf(zone, node);
  if (reported || !report || !desired?.requires) return reported;
  const lacked = lackedCapabilities(report.capabilities, desired);
  if (lacked.length === 0) return undefined;
  const roles = new Set(lacked.map((name) => (DNS_CAPABILITIES.includes(name) ? 'dns' : 'web')));
  const role = roles.size === 1 ? [...roles][0] : undefined;
  const hint = lacked.includes('tls') ? ' (it has no TLS port, or its agent is too old)' : '';
  const reason = `the node lacks a capability that the zone requires: ${lacked.join(', ')}${hint}`;
  return { zone_id: zone.id, version: desired.version, serving_version: null, reason, role };
}

/** By zone id. */
export function rejectionsOf(
  { index, reports }: Evidence,
  node: NodeEntry,
): ReadonlyMap<string, Rejection> {
  const report = reports.of(node.id)?.report;
  const rejections = new Map(report?.rejections);
  for (const orgId of report?.exceptOrgs ?? []) {
    for (const zone of index.latestZonesOf(orgId)) {
      const rejection = reportedRejectionOf(zone, node, report);
      if (rejection) rejections.set(zone.id, rejection);
    }
  }
  for (const [capability, zoneIds] of index.zonesRequiring) {
    if (!report || report.capabilities.includes(capability)) continue;
    for (const zoneId of zoneIds) {
      const zone = index.zones.byId(zoneId);
      const rejection = zone && rejectionOf(zone, node, report);
      if (rejection) rejections.set(zoneId, rejection);
    }
  }
  return rejections;
}

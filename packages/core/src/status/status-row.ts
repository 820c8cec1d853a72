import type { NodeRole, NodeStatus, Rejection } from '@tidemark/contracts';
import { type Ancestry, ancestorOf, commonAncestor, descendsFrom } from '../log/ancestry.ts';
import { desiredVersionOf } from '../log/desired.ts';
import type { NodeEntry, ZoneEntry } from '../log/entry.ts';
import type { LogIndex } from '../log/log-index.ts';
import type { Span } from '../log/memberships.ts';
import { assignmentsOf } from '../log/subscriptions.ts';
import type { NodeRecord, Report } from '../reports/fleet-reports.ts';
import { mayStillHold } from '../rollouts/withdrawal.ts';
import { appliedVersionOf, versionAtCursor, versionStillServed } from './applied-version.ts';
import { decideStatus, hasVersion, isSilent } from './decide-status.ts';
import { clampIfReportLost, type Evidence } from './evidence.ts';
import { isDrained } from './maintenance.ts';
import { mayStillServe } from './may-still-serve.ts';
import {
  canServeInFull,
  hasConfirmedCapabilities,
  lackedCapabilities,
  lastServable,
  rejectionOf,
  reportedRejectionOf,
} from './rejections.ts';
import { rolesOf } from './roles.ts';

/** One node's status in one zone, and the facts behind it. */
export interface StatusRow {
  node: NodeEntry;
  record: NodeRecord | undefined;
  status: NodeStatus;
  silent: boolean;
  drained: boolean;
  appliedVersion: number | null;
  /** Of the version that all of its servers have. Null if there is none, or it is too long ago to tell. */
  ancestry: Ancestry | null;
  holdsAbortedTrial: boolean;
  pendingSinceMs: number | null;
  rejection: Rejection | undefined;
  /** Its latest assignment to the zone. */
  assignment: Span | undefined;
}

/** The nodes that are asked about. Default: all. */
export interface Scope {
  role?: NodeRole;
  pool?: string;
}

/** A row for each node that must serve the zone or may still serve it, sorted by name. */
export function statusRowsOf(evidence: Evidence, zone: ZoneEntry, scope: Scope = {}): StatusRow[] {
  const rows: StatusRow[] = [];
  for (const node of evidence.index.nodesByName()) {
    const row = statusRowOf(evidence, zone, node, scope);
    if (row) rows.push(row);
  }
  return rows;
}

export function isInScope(
  node: NodeEntry,
  report: Report | undefined,
  { role, pool }: Scope,
): boolean {
  return (!pool || node.pool === pool) && (!role || rolesOf(report).includes(role));
}

/** Gathers the facts for `decideStatus`. Null when the node neither must nor may serve the zone. */
export function statusRowOf(
  evidence: Evidence,
  zone: ZoneEntry,
  node: NodeEntry,
  scope: Scope = {},
): StatusRow | null {
  const { index, reports, timing, nowMs } = evidence;
  const record = reports.of(node.id);
  if (!isInScope(node, record?.report, scope)) return null;
  const rejection = forRole(rejectionOf(zone, node, record?.report), scope);
  const assignment = assignmentsOf(zone, node).at(-1);
  const poolHasZone = desiredVersionOf(zone, node) !== null;
  const claimed = record ? versionClaimed(index, zone, node, record.report, scope) : null;
  const appliedVersion =
    record && claimed !== null ? wholeVersion(index, zone, claimed, record.report, scope) : null;
  const aborted =
    poolHasZone && appliedVersion !== null
      ? index.rollouts.abortedOf(zone.id).find((rollout) => mayStillHold(evidence, rollout, node))
      : undefined;
  const silentForMs = reports.silentForMs(node, record);
  let pendingSinceMs: number | null = null;
  if (!node.revoked && !(poolHasZone && hasVersion(appliedVersion, zone.version))) {
    const had = appliedVersion ?? (claimed === zone.version ? null : claimed);
    pendingSinceMs = pendingSince(evidence, zone, node, assignment, had);
  }
  if (aborted?.ended) pendingSinceMs = Math.min(pendingSinceMs ?? Infinity, aborted.ended.atMs);

  const facts = {
    revoked: node.revoked,
    poolHasZone,
    mayStillServe:
      !poolHasZone && (rejection !== undefined || mayStillServe(evidence, zone, node, assignment)),
    silentForMs,
    appliedVersion,
    holdsAbortedTrial: aborted !== undefined,
    desiredVersion: zone.version,
    pendingSinceMs,
  };
  const status = decideStatus(facts, timing, nowMs);
  if (status === null) return null;
  const ancestry =
    appliedVersion === null || aborted
      ? null
      : ancestryOnEveryServer(index, zone, appliedVersion, rejection);
  return {
    node,
    record,
    status,
    silent: isSilent(silentForMs, timing),
    drained: isDrained(node, nowMs),
    appliedVersion,
    ancestry,
    holdsAbortedTrial: facts.holdsAbortedTrial,
    pendingSinceMs,
    rejection,
    assignment,
  };
}

function forRole(rejection: Rejection | undefined, { role }: Scope): Rejection | undefined {
  return role && rejection?.role && rejection.role !== role ? undefined : rejection;
}

function versionClaimed(
  index: LogIndex,
  zone: ZoneEntry,
  node: NodeEntry,
  report: Report,
  scope: Scope,
): number | null {
  const rejection = forRole(reportedRejectionOf(zone, node, report), scope);
  return rejection && desiredVersionOf(zone, node) === null
    ? versionStillServed(index, zone.id, report.applied, rejection)
    : appliedVersionOf(index, zone.id, node, report.applied, rejection);
}

/** An earlier one, or null, if the node may have dropped a setting. */
function wholeVersion(
  index: LogIndex,
  zone: ZoneEntry,
  version: number,
  report: Report,
  { role }: Scope,
): number | null {
  const entry = (version === zone.version ? zone : index.versionOrLater(zone.id, version)) ?? zone;
  if (lackedCapabilities([], entry, role).length === 0) return version;
  const isKeptCopy = forRole(report.rejections.get(zone.id), { role }) !== undefined;
  if (canServeInFull(report, entry, role))
    return !isKeptCopy || report.wholeCopies.has(zone.id) ? version : null;
  const isKnown = !isKeptCopy && entry.version === version && hasConfirmedCapabilities(report);
  return isKnown ? lastServable(index, entry, report.capabilities, role) : null;
}

function ancestryOf(index: LogIndex, zone: ZoneEntry, version: number): Ancestry | null {
  if (version === zone.version) return zone;
  if (descendsFrom(zone, version)) return ancestorOf(zone, version);
  return index.zoneVersion(zone.id, version) ?? null;
}

/** A node's other servers take a version that one of them refuses, even a rollback. */
function ancestryOnEveryServer(
  index: LogIndex,
  zone: ZoneEntry,
  appliedVersion: number,
  rejection: Rejection | undefined,
): Ancestry | null {
  const applied = ancestryOf(index, zone, appliedVersion);
  if (!applied || !rejection || rejection.version <= appliedVersion) return applied;
  // Once the kept version has left the window, what it required of the node is unknown.
  if (!index.zoneVersion(zone.id, appliedVersion)) return null;
  const refused = ancestryOf(index, zone, Math.min(rejection.version, zone.version));
  return refused && ancestorOf(applied, commonAncestor(applied, refused));
}

export function retiredInVersion(row: StatusRow): number | null {
  return row.status === 'retiring' ? (row.assignment?.until?.version ?? null) : null;
}

function pendingSince(
  evidence: Evidence,
  zone: ZoneEntry,
  node: NodeEntry,
  assignment: Span | undefined,
  appliedVersion: number | null,
): number | null {
  if (!assignment) return null;
  if (assignment.until) return assignment.until.atMs;
  function firstAfter(version: number): number {
    return evidence.index.versionOrLater(zone.id, version + 1)?.atMs ?? Number.POSITIVE_INFINITY;
  }
  if (appliedVersion !== null) return Math.max(firstAfter(appliedVersion), assignment.from.atMs);

  // A node that cleared its cursor while up to date is behind only from that moment.
  const clearedCursor = evidence.reports.of(node.id)?.report.clearedCursor;
  const clearedVersion = versionAtCursor(
    evidence.index,
    zone.id,
    node,
    clearedCursor?.cursor ?? null,
  );
  if (!clearedCursor || clearedVersion === null)
    return clampIfReportLost(evidence, node, assignment.from.atMs);
  return Math.max(Math.min(firstAfter(clearedVersion), clearedCursor.atMs), assignment.from.atMs);
}

import type { NodeStatus, Rejection } from '@tidemark/contracts';
import { type Ancestry, ancestorOf, commonAncestor, descendsFrom } from '../log/ancestry.ts';
import { desiredVersionOf } from '../log/desired.ts';
import type { NodeEntry, ZoneEntry } from '../log/entry.ts';
import type { LogIndex } from '../log/log-index.ts';
import { assignmentsOf, type Span } from '../log/memberships.ts';
import type { NodeRecord, Report } from '../reports/fleet-reports.ts';
import { appliedVersionOf, versionAtCursor, versionStillServed } from './applied-version.ts';
import { decideStatus, hasVersion, isSilent } from './decide-status.ts';
import { clampIfReportLost, type Evidence } from './evidence.ts';
import { isDrained } from './maintenance.ts';
import { mayStillServe } from './may-still-serve.ts';
import { canServeInFull, rejectionOf, reportedRejectionOf } from './rejections.ts';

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
  pendingSinceMs: number | null;
  rejection: Rejection | undefined;
  /** Its latest assignment to the zone. */
  assignment: Span | undefined;
}

/** A row for each node that must serve the zone or may still serve it, sorted by name. */
export function statusRowsOf(evidence: Evidence, zone: ZoneEntry): StatusRow[] {
  const rows: StatusRow[] = [];
  for (const node of evidence.index.nodesByName()) {
    const row = statusRowOf(evidence, zone, node);
    if (row) rows.push(row);
  }
  return rows;
}

/** Gathers the facts for `decideStatus`. Null when the node neither must nor may serve the zone. */
export function statusRowOf(
  evidence: Evidence,
  zone: ZoneEntry,
  node: NodeEntry,
): StatusRow | null {
  const { index, reports, timing, nowMs } = evidence;
  const record = reports.of(node.id);
  const rejection = rejectionOf(zone, node, record?.report);
  const assignments = assignmentsOf(zone.memberships, node.memberships);
  const assignment = assignments.at(-1);
  const poolHasZone = desiredVersionOf(zone, node) !== null;
  const appliedVersion = record ? versionReported(index, zone, node, record.report) : null;
  const silentForMs = reports.silentForMs(node, record);
  const isSettled = node.revoked || (poolHasZone && hasVersion(appliedVersion, zone.version));
  const pendingSinceMs = isSettled
    ? null
    : pendingSince(evidence, zone, node, assignment, appliedVersion);

  const facts = {
    revoked: node.revoked,
    poolHasZone,
    mayStillServe:
      !poolHasZone && (rejection !== undefined || mayStillServe(evidence, zone, node, assignments)),
    silentForMs,
    appliedVersion,
    desiredVersion: zone.version,
    pendingSinceMs,
  };
  const status = decideStatus(facts, timing, nowMs);
  if (status === null) return null;
  const silent = isSilent(silentForMs, timing);
  const ancestry =
    appliedVersion === null ? null : ancestryOnEveryServer(index, zone, appliedVersion, rejection);
  return {
    node,
    record,
    status,
    silent,
    drained: isDrained(node, nowMs),
    appliedVersion,
    ancestry,
    pendingSinceMs,
    rejection,
    assignment,
  };
}

function versionReported(
  index: LogIndex,
  zone: ZoneEntry,
  node: NodeEntry,
  report: Report,
): number | null {
  const rejection = reportedRejectionOf(zone, node, report);
  const version =
    rejection && desiredVersionOf(zone, node) === null
      ? versionStillServed(index, zone.id, report.applied, rejection)
      : appliedVersionOf(index, zone.id, report.applied, rejection);
  if (version === null) return null;
  const entry = version === zone.version ? zone : index.versionOrLater(zone.id, version);
  // The copy that it kept may be from before it gained the capability, and lack the setting.
  if (rejection && (entry ?? zone).requires) return null;
  return canServeInFull(report, entry ?? zone) ? version : null;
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
  const clearedVersion = versionAtCursor(evidence.index, zone.id, clearedCursor?.cursor ?? null);
  if (!clearedCursor || clearedVersion === null)
    return clampIfReportLost(evidence, node, assignment.from.atMs);
  return Math.max(Math.min(firstAfter(clearedVersion), clearedCursor.atMs), assignment.from.atMs);
}

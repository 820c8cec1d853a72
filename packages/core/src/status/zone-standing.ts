import type { NodeStatus, Rejection } from '@tidemark/contracts';
import { type Ancestry, ancestorOf, descendsFrom } from '../log/ancestry.ts';
import type { NodeEntry, ZoneEntry } from '../log/entry.ts';
import type { LogIndex } from '../log/log-index.ts';
import { type Span, spansOfDuty } from '../log/stints.ts';
import type { NodeRecord, Report } from '../reports/fleet-reports.ts';
import { appliedVersionOf, versionAtCursor, versionStillServed } from './applied-version.ts';
import { decideStatus, hasVersion, isSilent } from './decide-status.ts';
import { type Evidence, notBeforeLoss } from './evidence.ts';
import { mayHold } from './may-hold.ts';
import { canServeInFull, rejectionOf } from './rejections.ts';

/** How one node stands with one zone. */
export interface Standing {
  node: NodeEntry;
  record: NodeRecord | undefined;
  status: NodeStatus;
  silent: boolean;
  appliedVersion: number | null;
  /** Of the applied version. Null if there is none, or it is too long ago to tell. */
  ancestry: Ancestry | null;
  pendingSinceMs: number | null;
  rejection: Rejection | undefined;
  /** The last stretch in which it had to serve the zone. */
  duty: Span | undefined;
}

/** Every node with a tie to the zone, by name. */
export function standingsOf(evidence: Evidence, zone: ZoneEntry): Standing[] {
  const standings: Standing[] = [];
  for (const node of evidence.index.nodesByName()) {
    const standing = standingOf(evidence, zone, node);
    if (standing) standings.push(standing);
  }
  return standings;
}

/** Gathers the facts and has them judged. Null when the node has no tie to the zone. */
export function standingOf(evidence: Evidence, zone: ZoneEntry, node: NodeEntry): Standing | null {
  const { index, reports, timing, nowMs } = evidence;
  const record = reports.of(node.id);
  const rejection = rejectionOf(zone, node, record?.report);
  const duties = spansOfDuty(zone.stints, node.stints);
  const duty = duties.at(-1);
  const mustServe = zone.pools.includes(node.pool);
  const appliedVersion = record ? versionReported(index, zone, record.report, mustServe) : null;
  const silentForMs = reports.silentForMs(node, record);
  const pendingSinceMs = node.revoked
    ? null
    : pendingSince(evidence, zone, node, duty, appliedVersion);

  const facts = {
    revoked: node.revoked,
    mustServe,
    mayHold: !mustServe && (rejection !== undefined || mayHold(evidence, zone, node, duties)),
    silentForMs,
    appliedVersion,
    desiredVersion: zone.version,
    pendingSinceMs,
  };
  const status = decideStatus(facts, timing, nowMs);
  if (status === null) return null;
  const silent = isSilent(silentForMs, timing);
  const ancestry = appliedVersion === null ? null : ancestryOf(index, zone, appliedVersion);
  return {
    node,
    record,
    status,
    silent,
    appliedVersion,
    ancestry,
    pendingSinceMs,
    rejection,
    duty,
  };
}

function versionReported(
  index: LogIndex,
  zone: ZoneEntry,
  report: Report,
  mustServe: boolean,
): number | null {
  const rejection = report.rejections.get(zone.id);
  const version =
    rejection && !mustServe
      ? versionStillServed(index, zone.id, report.applied, rejection)
      : appliedVersionOf(index, zone.id, report.applied, rejection);
  if (version === null) return null;
  const entry = version === zone.version ? zone : index.versionOrLater(zone.id, version);
  return canServeInFull(report, entry ?? zone) ? version : null;
}

function ancestryOf(index: LogIndex, zone: ZoneEntry, version: number): Ancestry | null {
  if (version === zone.version) return zone;
  if (descendsFrom(zone, version)) return ancestorOf(zone, version);
  return index.zoneVersion(zone.id, version) ?? null;
}

export function retiredInVersion(standing: Standing): number | null {
  return standing.status === 'retiring' ? (standing.duty?.until?.version ?? null) : null;
}

function pendingSince(
  evidence: Evidence,
  zone: ZoneEntry,
  node: NodeEntry,
  duty: Span | undefined,
  appliedVersion: number | null,
): number | null {
  if (!duty) return null;
  if (duty.until) return duty.until.atMs;
  if (hasVersion(appliedVersion, zone.version)) return null;
  const firstAfter = (version: number): number =>
    evidence.index.versionOrLater(zone.id, version + 1)?.atMs ?? Number.POSITIVE_INFINITY;
  if (appliedVersion !== null) return Math.max(firstAfter(appliedVersion), duty.from.atMs);

  // A node that has merely stopped claiming its configuration was not behind until then.
  const lapsed = evidence.reports.of(node.id)?.report.lapsed;
  const lapsedVersion = versionAtCursor(evidence.index, zone.id, lapsed?.cursor ?? null);
  if (!lapsed || lapsedVersion === null) return notBeforeLoss(evidence, node, duty.from.atMs);
  return Math.max(Math.min(firstAfter(lapsedVersion), lapsed.atMs), duty.from.atMs);
}

import type { NodeStatus, Rejection } from '@tidemark/contracts';
import type { NodeEntry, ZoneEntry } from '../log/entry.ts';
import { endRevision, type Span, spansOfDuty } from '../log/stints.ts';
import type { NodeRecord } from '../reports/fleet-reports.ts';
import { appliedVersionOf, versionAtCursor, versionStillServed } from './applied-version.ts';
import { decideStatus, hasVersion, isSilent } from './decide-status.ts';
import { type Evidence, notBeforeLoss } from './evidence.ts';

/** How one node stands with one zone. */
export interface Standing {
  node: NodeEntry;
  record: NodeRecord | undefined;
  status: NodeStatus;
  silent: boolean;
  appliedVersion: number | null;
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
  const rejection = record?.report.rejections.get(zone.id);
  const duties = spansOfDuty(zone.stints, node.stints);
  const duty = duties.at(-1);
  const mustServe = zone.pools.includes(node.pool);
  const cursor = record?.report.applied ?? null;
  const appliedVersion =
    rejection && !mustServe
      ? versionStillServed(index, zone.id, cursor, rejection)
      : appliedVersionOf(index, zone.id, cursor, rejection);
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
  return { node, record, status, silent, appliedVersion, pendingSinceMs, rejection, duty };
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

/** For a node that need not serve the zone: whether it could be serving it all the same. */
function mayHold(evidence: Evidence, zone: ZoneEntry, node: NodeEntry, duties: Span[]): boolean {
  const { index, reports } = evidence;
  const lastDuty = duties.at(-1);
  if (!lastDuty) return false;
  const report = reports.of(node.id)?.report;
  if (!report) return reports.isLost(node);

  // Null confirms no configuration, and so not one without the zone: a node sends it when unsure.
  const { lapsed, offered } = report;
  const applied = report.applied ?? lapsed?.cursor ?? null;
  if (!applied && (lapsed || reports.predatesRecording(node))) return true;
  if (applied && !index.knows(applied)) return true;
  if (versionAtCursor(index, zone.id, applied) !== null) return true;
  if (!offered) return false;
  const confirmedTo = Math.max(report.applied?.revision ?? 0, offered.from);
  return duties.some((duty) => duty.from.revision <= offered.to && endRevision(duty) > confirmedTo);
}

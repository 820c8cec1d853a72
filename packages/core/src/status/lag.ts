import type { ZoneEntry } from '../log/entry.ts';
import type { Moment } from '../log/stints.ts';
import type { Confirmation } from '../reports/confirmations.ts';
import { appliedVersionOf, versionAtCursor } from './applied-version.ts';
import { hasVersion } from './decide-status.ts';
import type { Evidence } from './evidence.ts';
import type { Standing } from './zone-standing.ts';

/** How long the node has been behind or, once it is up to date, was. Null when unknown. */
export function lagMsOf(evidence: Evidence, zone: ZoneEntry, standing: Standing): number | null {
  const { node, duty, pendingSinceMs } = standing;
  if (pendingSinceMs !== null) return Math.max(0, evidence.nowMs - pendingSinceMs);
  if (node.revoked || !duty || duty.until) return null;

  const neededRevision = Math.max(zone.revision, duty.from.revision);
  const step = evidence.reports.lastStepTo(node.id, neededRevision, zone.id);
  return step ? lagOfStep(evidence, zone, duty.from, step) : null;
}

function lagOfStep(
  { index }: Evidence,
  zone: ZoneEntry,
  dutyFrom: Moment,
  step: Confirmation,
): number | null {
  const { before, after } = step;
  if (before === undefined || (before && !index.knows(before))) return null;
  if (!hasVersion(versionAtCursor(index, zone.id, after), zone.version)) return null;
  // It still had the zone when it had to serve it again, so it was never behind.
  if (step.atMs < dutyFrom.atMs && (after?.revision ?? 0) < dutyFrom.revision) return 0;

  const rejection = step.cleared.find(({ zone_id }) => zone_id === zone.id);
  const versionBefore = appliedVersionOf(index, zone, before, rejection);
  if (hasVersion(versionBefore, zone.version)) return 0;
  if (versionBefore === null) return Math.max(0, step.atMs - dutyFrom.atMs);

  const firstMissing = index.versionOrLater(zone.id, versionBefore + 1);
  if (firstMissing?.version !== versionBefore + 1) return null;
  return Math.max(0, step.atMs - Math.max(firstMissing.atMs, dutyFrom.atMs));
}

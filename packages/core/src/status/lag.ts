import type { ZoneEntry } from '../log/entry.ts';
import type { Moment } from '../log/memberships.ts';
import { appliedVersionOf, versionAtCursor } from './applied-version.ts';
import { hasVersion } from './decide-status.ts';
import type { Evidence } from './evidence.ts';
import type { StatusRow } from './status-row.ts';

/** How long the node has been behind or, once it is up to date, was. Null when unknown. */
export function lagMsOf(evidence: Evidence, zone: ZoneEntry, row: StatusRow): number | null {
  const { node, assignment, pendingSinceMs } = row;
  if (pendingSinceMs !== null) return Math.max(0, evidence.nowMs - pendingSinceMs);
  if (node.revoked || !assignment || assignment.until) return null;

  return tookMs(evidence, zone, row, assignment.from);
}

function tookMs(
  evidence: Evidence,
  zone: ZoneEntry,
  { node }: StatusRow,
  assignedAt: Moment,
): number | null {
  const { index, reports } = evidence;
  let revision = Math.max(zone.revision, assignedAt.revision);
  for (;;) {
    const confirmation = reports.confirmationOf(node.id, revision, zone.id);
    if (!confirmation) return null;
    const { before, after, ended } = confirmation;
    if (before === undefined || (before && !index.knows(before))) return null;
    if (!hasVersion(versionAtCursor(index, zone.id, node, after), zone.version)) return null;

    const rejection = ended.find(({ zone_id }) => zone_id === zone.id);
    const versionBefore = appliedVersionOf(index, zone.id, node, before, rejection);
    if (before && !rejection && hasVersion(versionBefore, zone.version)) {
      // It was moved away and back, and had the version before this confirmation.
      revision = before.revision;
      continue;
    }

    if (versionBefore === null) return Math.max(0, confirmation.atMs - assignedAt.atMs);
    const firstMissing = index.zoneVersion(zone.id, versionBefore + 1);
    if (!firstMissing) return null;
    return Math.max(0, confirmation.atMs - Math.max(firstMissing.atMs, assignedAt.atMs));
  }
}

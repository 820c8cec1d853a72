import type { PollRequest } from '@tidemark/contracts';
import type { Cursor } from '../log/cursor.ts';
import type { ZoneVersion } from '../log/desired.ts';
import type { LogIndex } from '../log/log-index.ts';
import { rangeWith, type VersionRange } from '../log/version-ranges.ts';
import type { EndedRejection } from '../reports/confirmations.ts';
import { versionAtCursor } from './applied-version.ts';
import type { ZoneSnapshot } from './snapshot.ts';

// A node that rejects a version and then takes a later one has confirmed both. But if that edit
// overwrote the first, the node has never served it. So before a gateway sends the later one, it has
// config log which rejected versions are overwritten.

export interface RejectedVersions extends VersionRange {
  zoneId: string;
  /** The zone's latest version, and its mark. */
  latest: { version: number; mark: string };
}

/** What the poll rejects, in the zones that have changed since. `sent` is what its answer holds. */
export function rejectedAndChanged(
  index: LogIndex,
  poll: Pick<PollRequest, 'rejected' | 'partly_applied' | 'capabilities'>,
  applied: Cursor | null,
  sent: ZoneVersion[],
): RejectedVersions[] {
  // Version numbers mean nothing without a cursor from this history.
  if (!applied || !index.knows(applied)) return [];
  const found = new Map<string, RejectedVersions>();
  function add(zoneId: string, from: number, to: number): void {
    const zone = index.zones.byId(zoneId);
    if (!zone || from > to || from >= zone.version) return;
    found.set(zoneId, { zoneId, from, to, latest: { version: zone.version, mark: zone.mark } });
  }

  for (const { id } of sent) {
    const held = index.zoneAt(id, applied.revision);
    if (!held?.pools.includes(applied.pool)) continue;
    const lacks = held.requires?.some((needed) => !poll.capabilities?.includes(needed));
    const isUnlisted = poll.partly_applied?.except_orgs.includes(held.orgId);
    if (lacks || isUnlisted) add(id, held.version, held.version);
  }
  for (const { zone_id: zoneId, version, serving_version: serving, pending } of poll.rejected ??
    []) {
    const offered = versionAtCursor(index, zoneId, applied);
    if (!pending && offered !== null)
      add(zoneId, (serving ?? version - 1) + 1, Math.min(version, offered));
  }
  return [...found.values()];
}

export function isLoggedAsSuperseded({ evidence, zone, question }: ZoneSnapshot): boolean {
  return rangeWith(evidence.index.superseded.get(zone.id), question.version) !== undefined;
}

/** Whether a node rejects the version now, or did until it took `takenFrom` or a later one. */
export function wasRejected(
  { evidence, zone, rows, question }: ZoneSnapshot,
  takenFrom = 0,
): boolean {
  const { index } = evidence;
  const { version } = question;
  // A node that is stuck on an earlier version goes on to reject the later ones in its place.
  const isOfVersion = (rejection: EndedRejection): boolean =>
    !rejection.pending &&
    rejection.zone_id === zone.id &&
    rejection.version >= version &&
    (rejection.serving_version ?? rejection.version - 1) < version;

  return rows.some(({ rejection, record }) => {
    if (rejection && isOfVersion(rejection)) return true;
    const endings = record?.confirmations.endedRejectionsOf(zone.id) ?? [];
    return endings.some(({ before, after, ended }) => {
      const taken = versionAtCursor(index, zone.id, after) ?? Number.POSITIVE_INFINITY;
      return before && !index.isUndone(before) && taken >= takenFrom && ended.some(isOfVersion);
    });
  });
}

/** Null unless a later edit keeps the version from ever being a yes. */
export function whyOverwriteCounts(
  snapshot: ZoneSnapshot,
): 'rejected_and_overwritten' | 'overwritten' | null {
  const { evidence, zone, question } = snapshot;
  const { index, reports } = evidence;
  if (isLoggedAsSuperseded(snapshot)) return 'rejected_and_overwritten';
  if (!question.overwrittenBy) return null;
  if (wasRejected(snapshot, question.overwrittenBy.version)) return 'rejected_and_overwritten';

  // A restore may have undone the log's entry. Then only Redis could still know.
  const { revision = 0, atMs = 0 } = index.zoneVersion(zone.id, question.version) ?? {};
  return index.predatesStart(revision) && !reports.remembersSince(atMs) ? 'overwritten' : null;
}

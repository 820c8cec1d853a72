import type { PollRequest } from '@tidemark/contracts';
import type { Cursor } from '../log/cursor.ts';
import type { ZoneVersion } from '../log/desired.ts';
import type { NodeEntry } from '../log/entry.ts';
import type { LogIndex } from '../log/log-index.ts';
import { coversRange, rangeWith, type VersionRange } from '../log/version-ranges.ts';
import { versionAtCursor } from './applied-version.ts';
import { lackedCapabilities, lastServable, orgsKnownAt } from './rejections.ts';
import type { ZoneSnapshot } from './snapshot.ts';

// A node that rejects a version and then takes a later one has confirmed both. But if that edit
// overwrote the first, the node has never served it. So gateways have config log each rejection.

export interface RejectedVersions extends VersionRange {
  zoneId: string;
  /** The zone's latest version, and its mark. */
  latest: { version: number; mark: string };
}

/** What the node rejects, or cannot serve of the zones that it is `sent`, and the log lacks. */
export function unloggedRejections(
  index: LogIndex,
  node: NodeEntry,
  poll: Pick<PollRequest, 'rejected' | 'partly_applied' | 'capabilities'>,
  applied: Cursor | null,
  sent: ZoneVersion[],
): RejectedVersions[] {
  const found: RejectedVersions[] = [];
  function add(zoneId: string, from: number, to: number): void {
    const zone = index.zones.byId(zoneId);
    if (!zone || from > to || coversRange(index.rejections.get(zoneId)?.rejected, { from, to }))
      return;
    found.push({ zoneId, from, to, latest: { version: zone.version, mark: zone.mark } });
  }
  const capabilities = poll.capabilities ?? [];
  const { except_orgs = [] } = poll.partly_applied ?? {};

  for (const { id, version } of sent) {
    const held = versionAtCursor(index, id, node, applied);
    for (const entry of [held, version].map((each) => index.zoneVersion(id, each ?? 0))) {
      if (entry && lackedCapabilities(capabilities, entry).length > 0)
        add(id, (lastServable(index, entry, capabilities) ?? 0) + 1, entry.version);
    }
    const zone = index.zones.byId(id);
    const isLeftOut = zone && orgsKnownAt(zone, applied).some((org) => except_orgs.includes(org));
    // Even if they are only pending: a restart makes rejected zones pending again.
    if (held && isLeftOut) add(id, 1, held);
  }
  for (const { zone_id, version, serving_version, pending } of poll.rejected ?? []) {
    // Version numbers mean nothing without a cursor from this history.
    const offered = versionAtCursor(index, zone_id, node, applied);
    if (!pending && offered) add(zone_id, (serving_version ?? 0) + 1, Math.min(version, offered));
  }
  return found;
}

export function wasRejected({ evidence, zone, rows, question }: ZoneSnapshot): boolean {
  if (rangeWith(evidence.index.rejections.get(zone.id)?.rejected, question.version)) return true;
  return rows.some(
    ({ rejection }) => rejection?.version === question.version && !rejection.pending,
  );
}

/** Null unless a later edit keeps the version from ever being a yes. */
export function whyOverwriteCounts({
  evidence: { index },
  zone,
  question,
}: ZoneSnapshot): 'rejected_and_overwritten' | 'overwritten' | null {
  if (rangeWith(index.rejections.get(zone.id)?.superseded, question.version))
    return 'rejected_and_overwritten';
  // That start may have been a restore, which can have undone the log's entry.
  const revision = index.zoneVersion(zone.id, question.version)?.revision ?? 0;
  return question.overwrittenBy && index.predatesStart(revision) ? 'overwritten' : null;
}

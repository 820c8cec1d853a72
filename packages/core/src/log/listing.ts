import { type Cursor, formatCursor, formatPageCursor, type PageCursor } from './cursor.ts';
import { desiredVersionOf, type ZoneVersion } from './desired.ts';
import type { LogIndex } from './log-index.ts';

/** What a node is to be sent, without the zones' bodies. */
export interface ListingPage {
  /** The configuration that the listing leads to. */
  target: Cursor;
  cursor: string;
  reset: boolean;
  more: boolean;
  zones: ZoneVersion[];
  removed: string[];
  /** It may give the node a zone that it did not have. */
  addsZones: boolean;
  /** False when it holds nothing new, so the poll may be held instead. */
  isNews: boolean;
}

export interface PageLimits {
  zones: number;
  /** One zone larger than this gets a page of its own. */
  bytes: number;
}

/** The properties of a node that decide what it is sent. */
export type Recipient = Pick<Cursor, 'pool' | 'capabilitiesTag'>;

/** Where a node's next page starts. */
export type Resume = Cursor | PageCursor;

export function isPaging(resume: Resume | null): resume is PageCursor {
  return resume !== null && 'target' in resume;
}

/** The configuration that a node is at, or is on the way to. */
export function targetOf(resume: Resume): Cursor {
  return isPaging(resume) ? resume.target : resume;
}

/** Whether this index can go on from there. If not, and the index is fresh, the node needs a reset. */
export function canResume(index: LogIndex, recipient: Recipient, resume: Resume): boolean {
  const target = targetOf(resume);
  if (target.pool !== recipient.pool || !index.knows(target)) return false;
  if (!isPaging(resume)) return true;
  if (target.capabilitiesTag !== recipient.capabilitiesTag) return false;
  return (
    resume.full || Math.max(resume.listedTo, resume.resendUpTo ?? 0) >= index.compactedRevision
  );
}

/** The next page after a cursor that `canResume` accepts, or the first of a full listing. */
export function planPage(
  index: LogIndex,
  { pool, capabilitiesTag }: Recipient,
  resume: Resume | null,
  limits: PageLimits,
): ListingPage {
  if (isPaging(resume)) return listFrom(index, resume, limits);

  const target = { revision: index.head.revision, mark: index.head.mark, pool, capabilitiesTag };
  if (!resume)
    return { ...listFrom(index, { target, full: true, listedTo: 0 }, limits), reset: true };

  const hasSameCapabilities = resume.capabilitiesTag === capabilitiesTag;
  const isIdle = index.poolLog(pool).countAfter(resume.revision) === 0;
  if (isIdle && hasSameCapabilities) return idlePage(index, resume, target);

  const start = hasSameCapabilities
    ? { target, full: false, listedTo: resume.revision }
    : { target, full: false, listedTo: 0, resendUpTo: resume.revision };
  const page = listFrom(index, start, limits);
  const isNew = (zone: ZoneVersion): boolean =>
    !desiredVersionOf(index.zoneAt(zone.id, resume.revision), resume);
  return { ...page, addsZones: page.more || page.zones.some(isNew) };
}

/** An idle node keeps its cursor, so that its report stays the same, until it needs a new one. */
function idlePage(index: LogIndex, resume: Cursor, head: Cursor): ListingPage {
  const isOld = head.revision - resume.revision > index.window / 10;
  // Only a cursor from after the database's start shows that no undone change is left on the node.
  const isNews = resume.revision < (index.databaseStart?.revision ?? 0);
  const target = isOld || isNews ? head : resume;
  const nothing = { reset: false, more: false, zones: [], removed: [], addsZones: false };
  return { target, cursor: formatCursor(target), ...nothing, isNews };
}

/** Whether a zone has left the pool since the cursor. */
export function hasLostZonesSince(index: LogIndex, cursor: Cursor): boolean {
  const entries = [...index.poolLog(cursor.pool).after(cursor.revision)];
  return entries.some((entry) => !desiredVersionOf(entry, cursor));
}

/** Every page lists zones as they were at the target, so any gateway can send the next one. */
function listFrom(index: LogIndex, start: PageCursor, limits: PageLimits): ListingPage {
  const { target, full, resendUpTo = 0 } = start;
  const zones: ZoneVersion[] = [];
  const removed = new Set<string>();
  let { listedTo } = start;
  let bytes = 0;
  let more = false;

  for (const entry of index.poolLog(target.pool).after(listedTo)) {
    if (entry.revision > target.revision) break;
    const atTarget = index.zoneAt(entry.id, target.revision);
    const desired = desiredVersionOf(atTarget, target);
    const isListed = desired ? entry === atTarget : !full;
    const isDue = entry.revision > resendUpTo || desired?.requires !== undefined;
    if (!isListed || !isDue) continue;

    const count = zones.length + removed.size;
    bytes += desired?.sizeBytes ?? 0;
    more = count >= limits.zones || (count > 0 && bytes > limits.bytes);
    if (more) break;

    // A zone that came and went is removed too: the node may have it from an unconfirmed answer.
    if (desired) zones.push(desired);
    else removed.add(entry.id);
    listedTo = entry.revision;
  }

  const cursor = more ? formatPageCursor({ ...start, listedTo }) : formatCursor(target);
  const addsZones = zones.length > 0;
  return {
    target,
    cursor,
    reset: false,
    more,
    zones,
    removed: [...removed],
    addsZones,
    isNews: true,
  };
}

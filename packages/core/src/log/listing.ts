import { type Cursor, formatCursor, formatPageCursor, type PageCursor } from './cursor.ts';
import type { ZoneEntry } from './entry.ts';
import type { LogIndex } from './log-index.ts';

/** What a node is to be sent, without the zones' bodies. */
export interface Page {
  /** The configuration that the listing leads to. */
  target: Cursor;
  cursor: string;
  reset: boolean;
  more: boolean;
  zones: ZoneEntry[];
  removed: string[];
  /** It may give the node a zone that it did not have. */
  addsZones: boolean;
}

export interface PageLimits {
  zones: number;
  /** One zone larger than this gets a page of its own. */
  bytes: number;
}

export type Resume = Cursor | PageCursor;

/** The configuration that a node's place is at, or is on the way to. */
export function targetOf(resume: Resume): Cursor {
  return 'target' in resume ? resume.target : resume;
}

/** Whether this index can go on from there. If not, and the index is fresh, the node needs a reset. */
export function canResume(index: LogIndex, pool: string, resume: Resume): boolean {
  const target = targetOf(resume);
  if (target.pool !== pool || !index.knows(target)) return false;
  return !('target' in resume) || resume.full || resume.listedTo >= index.floor;
}

/** The next page after a place that `canResume` accepts, or the first of a full listing. */
export function planPage(
  index: LogIndex,
  pool: string,
  resume: Resume | null,
  limits: PageLimits,
): Page {
  if (resume && 'target' in resume) return listFrom(index, resume, limits);

  const target = { revision: index.head.revision, mark: index.head.mark, pool };
  if (!resume)
    return { ...listFrom(index, { target, full: true, listedTo: 0 }, limits), reset: true };

  // An idle node keeps its cursor, so that its report stays the same, until the cursor gets old.
  const isIdle = index.poolLog(pool).countAfter(resume.revision) === 0;
  const isOld = target.revision - resume.revision > index.window / 10;
  if (isIdle) return emptyPage(isOld ? target : resume);

  const page = listFrom(index, { target, full: false, listedTo: resume.revision }, limits);
  const isNew = (zone: ZoneEntry): boolean =>
    !index.zoneAt(zone.id, resume.revision)?.pools.includes(pool);
  page.addsZones = page.more || page.zones.some(isNew);
  return page;
}

function emptyPage(target: Cursor): Page {
  const cursor = formatCursor(target);
  return { target, cursor, reset: false, more: false, zones: [], removed: [], addsZones: false };
}

/** Whether a zone has left the pool since the cursor. */
export function hasLostZonesSince(index: LogIndex, { pool, revision }: Cursor): boolean {
  return [...index.poolLog(pool).after(revision)].some((entry) => !entry.pools.includes(pool));
}

export function isEmpty(page: Page): boolean {
  return page.zones.length === 0 && page.removed.length === 0 && !page.reset;
}

/** Every page lists zones as they were at the target, so any gateway can send the next one. */
function listFrom(index: LogIndex, start: PageCursor, limits: PageLimits): Page {
  const { target, full } = start;
  const zones: ZoneEntry[] = [];
  const removed = new Set<string>();
  let { listedTo } = start;
  let bytes = 0;
  let more = false;

  for (const entry of index.poolLog(target.pool).after(listedTo)) {
    if (entry.revision > target.revision) break;
    const atTarget = index.zoneAt(entry.id, target.revision);
    const isServed = atTarget?.pools.includes(target.pool) ?? false;
    const isListed = isServed ? entry === atTarget : !full;
    if (!isListed) continue;

    const count = zones.length + removed.size;
    bytes += isServed ? entry.sizeBytes : 0;
    more = count >= limits.zones || (count > 0 && bytes > limits.bytes);
    if (more) break;

    // A zone that came and went is removed too: the node may have it from an unconfirmed answer.
    if (isServed) zones.push(entry);
    else removed.add(entry.id);
    listedTo = entry.revision;
  }

  const cursor = more ? formatPageCursor({ target, full, listedTo }) : formatCursor(target);
  const addsZones = zones.length > 0;
  return { target, cursor, reset: false, more, zones, removed: [...removed], addsZones };
}

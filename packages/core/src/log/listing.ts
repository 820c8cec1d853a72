import { DNSSEC_CAPABILITY, type PollRequest } from '@tidemark/contracts';
import { mergeByRevision } from '../sorted.ts';
import { type Cursor, formatCursor, formatPageCursor, type PageCursor } from './cursor.ts';
import { desiredBodyOf, type ZoneVersion } from './desired.ts';
import type { NodeEntry, RolloutEntry, SerialEntry, ZoneEntry } from './entry.ts';
import type { LogIndex } from './log-index.ts';
import { isTrial, roleAt } from './rollout-roles.ts';
import { lastResubscribed, subscribes } from './subscriptions.ts';

/** What a node is to be sent, without the zones' bodies. */
export interface ListingPage {
  /** The configuration that the listing leads to. */
  target: Cursor;
  cursor: string;
  reset: boolean;
  more: boolean;
  zones: ZoneVersion[];
  removed: string[];
  /** False when it holds nothing new, so the poll may be held instead. */
  isNews: boolean;
}

export interface PageLimits {
  zones: number;
  /** One zone larger than this gets a page of its own. */
  bytes: number;
}

export interface Recipient extends Pick<Cursor, 'capabilitiesTag'> {
  node: NodeEntry;
  /** It is sent a zone again when only its serial has changed. */
  usesSerials?: boolean;
  servesSignatures?: boolean;
  /** It takes deltas, and has the zones of this cursor. */
  deltasFrom?: Cursor;
}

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
  if (target.pool !== recipient.node.pool || !index.knows(target)) return false;
  if (target.revision < lastResubscribed(recipient.node).revision) return false;
  if (!isPaging(resume)) return true;
  if (target.capabilitiesTag !== recipient.capabilitiesTag) return false;
  return (
    resume.full || Math.max(resume.listedTo, resume.resendUpTo ?? 0) >= index.compactedRevision
  );
}

/** A machine that was copied from one in a wave has a trial that its cursor does not account for. */
export function hasForeignTrial(
  index: LogIndex,
  node: NodeEntry,
  applied: Cursor,
  trials: PollRequest['trials'],
): boolean {
  return (trials ?? []).some(({ rollout_id: id }) => {
    const rollout = index.rollouts.byId(id);
    return rollout !== undefined && !isTrial(roleAt(rollout, node, applied.revision));
  });
}

/**
 * Whether its next page lists the same zones as that of any other such node with its pool,
 * subscriptions, capabilities and cursor.
 */
export function hasCommonListing(
  index: LogIndex,
  { node, capabilitiesTag }: Recipient,
  resume: Cursor,
): boolean {
  // With new capabilities, it is sent again each zone in which it has a role.
  if (resume.capabilitiesTag !== capabilitiesTag) return false;
  return node.revision <= resume.revision && !index.rollouts.hasChangesAfter(node, resume.revision);
}

/** The next page after a cursor that `canResume` accepts, or the first of a full listing. */
export function planPage(
  index: LogIndex,
  recipient: Recipient,
  resume: Resume | null,
  limits: PageLimits,
): ListingPage {
  if (isPaging(resume)) return listFrom(index, recipient, resume, limits);

  const { node, capabilitiesTag, usesSerials } = recipient;
  const { pool } = node;
  const target = { revision: index.head.revision, mark: index.head.mark, pool, capabilitiesTag };
  if (!resume)
    return {
      ...listFrom(index, recipient, { target, full: true, listedTo: 0 }, limits),
      reset: true,
    };

  const hasSameCapabilities = resume.capabilitiesTag === capabilitiesTag;
  const isIdle =
    index.poolLog(pool).countAfter(resume.revision) === 0 &&
    index.rollouts.changesAfter(node, resume.revision).length === 0 &&
    !(usesSerials && index.serials.raisedIn(pool).countAfter(resume.revision) > 0);
  if (isIdle && hasSameCapabilities) return idlePage(index, node, resume, target);

  const start = hasSameCapabilities
    ? { target, full: false, listedTo: resume.revision }
    : { target, full: false, listedTo: 0, resendUpTo: resume.revision };
  return listFrom(index, recipient, start, limits);
}

/** An idle node keeps its cursor, so that its report stays the same, until it needs a new one. */
function idlePage(index: LogIndex, node: NodeEntry, resume: Cursor, head: Cursor): ListingPage {
  const isOld = head.revision - resume.revision > index.window / 10;
  // Only a cursor from after the database's start shows that no undone change is left on the node.
  const predatesStart = index.predatesStart(resume.revision);
  // The node's own entry may have drained it, and the answer is how it learns that.
  const isNews = predatesStart || resume.revision < node.revision;
  const target = isOld || isNews ? head : resume;
  const nothing = { reset: false, more: false, zones: [], removed: [] };
  return { target, cursor: formatCursor(target), ...nothing, isNews };
}

/** The pool's zone entries, and the others that change a body that the node holds, in order. */
function entriesAfter(
  index: LogIndex,
  { node, usesSerials }: Recipient,
  { target, full, listedTo }: PageCursor,
): Iterable<ZoneEntry | RolloutEntry | SerialEntry> {
  const zones = index.poolLog(target.pool).after(listedTo);
  // A full listing names every zone anyway.
  if (full) return zones;
  const roleChanges = index.rollouts.changesAfter(node, listedTo);
  const raises = usesSerials ? index.serials.raisedIn(target.pool).after(listedTo) : [];
  const others = mergeByRevision<RolloutEntry | SerialEntry>(roleChanges, raises);
  return mergeByRevision<ZoneEntry | RolloutEntry | SerialEntry>(zones, others);
}

/** Whether a node may have dropped part of this body before it gained its capabilities. */
function needsCapability({ requires, rollout }: ZoneVersion, { usesSerials }: Recipient): boolean {
  return Boolean(requires || rollout || usesSerials);
}

/** Any other node gets the zone without them, which it can at least serve. */
function withSignatures({ servesSignatures }: Recipient, zone: ZoneVersion): ZoneVersion {
  const isSigned = servesSignatures && zone.requires?.includes(DNSSEC_CAPABILITY);
  return isSigned ? { ...zone, isSigned } : zone;
}

function withBase(index: LogIndex, recipient: Recipient, zone: ZoneVersion): ZoneVersion {
  const { node, deltasFrom } = recipient;
  const base = deltasFrom && desiredBodyOf(index, zone.id, node, deltasFrom);
  return base ? { ...zone, base: withSignatures(recipient, base) } : zone;
}

/** Every page lists zones as they were at the target, so any gateway can send the next one. */
function listFrom(
  index: LogIndex,
  recipient: Recipient,
  start: PageCursor,
  limits: PageLimits,
): ListingPage {
  const { target, full, resendUpTo = 0 } = start;
  const zones = new Map<string, ZoneVersion>();
  const removed = new Set<string>();
  let { listedTo } = start;
  let bytes = 0;
  let more = false;

  for (const entry of entriesAfter(index, recipient, start)) {
    if (entry.revision > target.revision) break;
    const isVersion = entry.kind === 'zone';
    if (isVersion && !subscribes(recipient.node, entry)) continue;
    const zoneId = isVersion ? entry.id : entry.zoneId;
    const desired = desiredBodyOf(index, zoneId, recipient.node, target);
    const isListed = desired ? !isVersion || entry.mark === desired.mark : !full;
    const isDue = entry.revision > resendUpTo || (desired && needsCapability(desired, recipient));
    if (!isListed || !isDue || zones.has(zoneId)) continue;

    const count = zones.size + removed.size;
    bytes += desired?.sizeBytes ?? 0;
    more = count >= limits.zones || (count > 0 && bytes > limits.bytes);
    if (more) break;

    // A zone that came and went is removed too: the node may have it from an unconfirmed answer.
    const body = desired && withSignatures(recipient, desired);
    if (body) zones.set(zoneId, full ? body : withBase(index, recipient, body));
    else removed.add(zoneId);
    listedTo = entry.revision;
  }

  const cursor = more ? formatPageCursor({ ...start, listedTo }) : formatCursor(target);
  return {
    target,
    cursor,
    reset: false,
    more,
    zones: [...zones.values()],
    removed: [...removed],
    isNews: true,
  };
}

export interface Moment {
  revision: number;
  atMs: number;
}

export interface Ending extends Moment {
  /** The zone version that ended it; null when a node was moved, or it is of an earlier zone with the name. */
  version: number | null;
}

export interface Span {
  from: Moment;
  /** Null while it lasts. */
  until: Ending | null;
}

/**
 * The revisions that a zone or a node spent in a pool. Memberships outlive the log's window, so
 * a node that has been away for longer is still known to have had a zone that is now gone.
 */
export interface Membership extends Span {
  pool: string;
}

const MAX_EXACT_MEMBERSHIPS = 32;

/** The memberships of a subject that is in exactly `pools` from `moment` on, oldest first. */
export function moveToPools(
  memberships: readonly Membership[],
  pools: readonly string[],
  moment: Ending,
): Membership[] {
  const { revision, atMs, version } = moment;
  const next = memberships.map((membership) => {
    const ends = membership.until === null && !pools.includes(membership.pool);
    return ends ? { ...membership, until: { revision, atMs, version } } : membership;
  });
  for (const pool of pools) {
    const continues = next.some(
      (membership) => membership.pool === pool && membership.until === null,
    );
    if (!continues) next.push({ pool, from: { revision, atMs }, until: null });
  }
  return next.length > MAX_EXACT_MEMBERSHIPS ? mergeOldestPair(next) : next;
}

/** Bounds the list. Filling a gap errs on the safe side: it can only add to who may hold a zone. */
function mergeOldestPair(memberships: Membership[]): Membership[] {
  // By the later of the two, so that the recent memberships of every pool stay exact.
  for (const second of memberships) {
    const first = memberships.find((other) => other.pool === second.pool);
    if (first === second || !first?.until || !second.until) continue;
    const merged = { ...first, until: second.until };
    const others = memberships.filter((other) => other !== second);
    return others.map((other) => (other === first ? merged : other));
  }
  return memberships;
}

/** The revisions in which a zone and a node shared a pool, oldest first. */
export function overlapsOf(
  zoneMemberships: readonly Membership[],
  nodeMemberships: readonly Membership[],
): Span[] {
  const overlaps: Span[] = [];
  for (const ofNode of nodeMemberships) {
    for (const ofZone of zoneMemberships) {
      const overlap = ofZone.pool === ofNode.pool ? intersect(ofZone, ofNode) : null;
      if (overlap) overlaps.push(overlap);
    }
  }
  return overlaps.length > 1 ? joinTouching(overlaps) : overlaps;
}

export function covers(span: Span, revision: number): boolean {
  return span.from.revision <= revision && revision < endRevision(span);
}

export function endRevision(span: Span): number {
  return span.until?.revision ?? Number.POSITIVE_INFINITY;
}

export function intersect(a: Span, b: Span): Span | null {
  const from = a.from.revision > b.from.revision ? a.from : b.from;
  const endsFirst = endRevision(a) < endRevision(b) ? a : b;
  return from.revision < endRevision(endsFirst) ? { from, until: endsFirst.until } : null;
}

export function joinTouching(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.sort((a, b) => a.from.revision - b.from.revision)) {
    const last = joined.at(-1);
    if (!last || endRevision(last) < span.from.revision) joined.push(span);
    else if (endRevision(span) > endRevision(last)) last.until = span.until;
  }
  return joined;
}

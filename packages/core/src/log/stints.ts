export interface Moment {
  revision: number;
  atMs: number;
}

export interface Ending extends Moment {
  /** The zone version that ended it; null when a node was moved. */
  version: number | null;
}

export interface Span {
  from: Moment;
  /** Null while it lasts. */
  until: Ending | null;
}

/**
 * A stretch of the log that a zone or a node spent in a pool. Stints outlive the log's window, so
 * a node that has been away for longer is still known to have had a zone that is now gone.
 */
export interface Stint extends Span {
  pool: string;
}

const MAX_EXACT_STINTS = 32;

/** The stints of a subject that is in exactly `pools` from `moment` on, oldest first. */
export function moveToPools(
  stints: readonly Stint[],
  pools: readonly string[],
  moment: Ending,
): Stint[] {
  const { revision, atMs, version } = moment;
  const next = stints.map((stint) => {
    const ends = stint.until === null && !pools.includes(stint.pool);
    return ends ? { ...stint, until: { revision, atMs, version } } : stint;
  });
  for (const pool of pools) {
    const continues = next.some((stint) => stint.pool === pool && stint.until === null);
    if (!continues) next.push({ pool, from: { revision, atMs }, until: null });
  }
  return next.length > MAX_EXACT_STINTS ? mergeOldestPair(next) : next;
}

/** Bounds the list. Filling a gap errs on the safe side: it can only add to who may hold a zone. */
function mergeOldestPair(stints: Stint[]): Stint[] {
  for (const first of stints) {
    const second = stints.find((other) => other !== first && other.pool === first.pool);
    if (!first.until || !second?.until) continue;
    const merged = { ...first, until: second.until };
    return stints.filter((stint) => stint !== second).map((s) => (s === first ? merged : s));
  }
  return stints;
}

/** The stretches in which a node had to serve a zone, oldest first. A move leaves no gap. */
export function spansOfDuty(zoneStints: readonly Stint[], nodeStints: readonly Stint[]): Span[] {
  const overlaps: Span[] = [];
  for (const nodeStint of nodeStints) {
    for (const zoneStint of zoneStints) {
      const overlap = zoneStint.pool === nodeStint.pool ? intersect(zoneStint, nodeStint) : null;
      if (overlap) overlaps.push(overlap);
    }
  }
  return overlaps.length > 1 ? joinTouching(overlaps) : overlaps;
}

export function endRevision(span: Span): number {
  return span.until?.revision ?? Number.POSITIVE_INFINITY;
}

function intersect(a: Span, b: Span): Span | null {
  const from = a.from.revision > b.from.revision ? a.from : b.from;
  const endsFirst = endRevision(a) < endRevision(b) ? a : b;
  return from.revision < endRevision(endsFirst) ? { from, until: endsFirst.until } : null;
}

function joinTouching(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.sort((a, b) => a.from.revision - b.from.revision)) {
    const last = joined.at(-1);
    if (!last || endRevision(last) < span.from.revision) joined.push(span);
    else if (endRevision(span) > endRevision(last)) last.until = span.until;
  }
  return joined;
}

/** Both ends are included. */
export interface VersionRange {
  from: number;
  to: number;
}

/** Keeps a log entry small. */
const MAX_EXACT_RANGES = 32;

export function rangeWith<Range extends VersionRange>(
  ranges: readonly Range[] | undefined,
  version: number,
): Range | undefined {
  return ranges?.find(({ from, to }) => from <= version && version <= to);
}

export function coversRange(
  ranges: readonly VersionRange[] | undefined,
  { from, to }: VersionRange,
): boolean {
  return (rangeWith(ranges, from)?.to ?? 0) >= to;
}

/** Merges the oldest of too many. That errs on the safe side, since a range only withholds a yes. */
export function boundRanges<Range extends VersionRange>(ranges: Range[]): Range[] {
  const [first, second, ...rest] = ranges;
  if (!first || !second || ranges.length <= MAX_EXACT_RANGES) return ranges;
  return boundRanges([{ ...first, ...second, from: first.from }, ...rest]);
}

export function addToRanges(
  ranges: readonly VersionRange[],
  added: VersionRange[],
): VersionRange[] {
  const all = [...ranges, ...added];
  const joined: VersionRange[] = [];
  for (const { from, to } of all.sort((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && from <= last.to + 1) last.to = Math.max(last.to, to);
    else joined.push({ from, to });
  }
  return boundRanges(joined);
}

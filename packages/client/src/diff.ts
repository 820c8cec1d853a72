import { findTxtSlip, type RecordDiff, type ZoneDiff } from '@tidemark/contracts';

export interface DiffLine {
  change: 'added' | 'removed';
  subject: string;
  value: string;
}

/** Escaped where something would go unseen, or pass for zone-file notation. */
function showValue(type: string, value: string): string {
  const isUnclear = findTxtSlip(value) || /^\s|\s$|[\r\n]/.test(value);
  return type === 'TXT' && isUnclear ? JSON.stringify(value) : value;
}

/** Removed values, then added ones. Values that stay are left out, unless their TTL changed. */
export function recordDiffLines({ name, type, before, after }: RecordDiff): DiffLine[] {
  function only(side: typeof before, other: typeof before, change: DiffLine['change']): DiffLine[] {
    if (side === null) return [];
    const kept = new Set(other?.ttl === side.ttl ? other.content : []);
    const subject = `${name} ${side.ttl} ${type}`;
    return side.content
      .filter((value) => !kept.has(value))
      .map((value) => ({ change, subject, value: showValue(type, value) }));
  }
  return [...only(before, after, 'removed'), ...only(after, before, 'added')];
}

/** Record sets that the server counted, but that are not among the `listed` ones. */
export function omittedRecordSets(diff: ZoneDiff, listed = diff.records): number {
  const { added, changed, removed } = diff.record_sets;
  return added + changed + removed - listed.length;
}

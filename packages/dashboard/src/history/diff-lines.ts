import type { RecordDiff, ZoneDiff } from '@tidemark/contracts';

export interface DiffLine {
  change: 'added' | 'removed';
  subject: string;
  value: string;
}

function valueLines(subject: string, before: string | null, after: string | null): DiffLine[] {
  const lines: DiffLine[] = [];
  if (before) lines.push({ change: 'removed', subject, value: before });
  if (after) lines.push({ change: 'added', subject, value: after });
  return lines;
}

/** Values that stay are left out, unless their TTL changed. */
function recordLines({ name, type, before, after }: RecordDiff): DiffLine[] {
  function only(side: typeof before, other: typeof before, change: DiffLine['change']): DiffLine[] {
    if (side === null) return [];
    const kept = new Set(other?.ttl === side.ttl ? other.content : []);
    const subject = `${name} ${side.ttl} ${type}`;
    return side.content
      .filter((value) => !kept.has(value))
      .map((value) => ({ change, subject, value }));
  }
  return [...only(before, after, 'removed'), ...only(after, before, 'added')];
}

export function diffLines({ settings, pools, records }: ZoneDiff): DiffLine[] {
  return [
    ...settings.flatMap(({ name, before, after }) => valueLines(name, before, after)),
    ...(pools ? valueLines('pools', pools.before.join(', '), pools.after.join(', ')) : []),
    ...records.flatMap(recordLines),
  ];
}

/** Record sets that the server counted but did not send. */
export function omittedRecordSets({ records, record_sets: sets }: ZoneDiff): number {
  return sets.added + sets.changed + sets.removed - records.length;
}

import { type DiffLine, recordDiffLines } from '@tidemark/client';
import { LIMITS, type RecordDiff, type ZoneDiff } from '@tidemark/contracts';

// A certificate's entry is an id of its whole chain, which a reader could take for its fingerprint.
function subjectOf(setting: string): string {
  return setting === 'certificate' ? 'certificate id' : setting;
}

function valueLines(subject: string, before: string | null, after: string | null): DiffLine[] {
  const lines: DiffLine[] = [];
  if (before) lines.push({ change: 'removed', subject, value: before });
  if (after) lines.push({ change: 'added', subject, value: after });
  return lines;
}

export function diffLines({ settings, pools, records }: ZoneDiff): DiffLine[] {
  return [
    ...settings.flatMap(({ name, before, after }) => valueLines(subjectOf(name), before, after)),
    ...(pools ? valueLines('pools', pools.before.join(', '), pools.after.join(', ')) : []),
    ...records.flatMap(recordDiffLines),
  ];
}

/** The query for the record sets of a stored diff that come after these. */
export function pageAfter(shown: RecordDiff[]): { cursor: string | undefined; limit: number } {
  const last = shown.at(-1);
  return { cursor: last && `${last.type} ${last.name}`, limit: LIMITS.pageSize };
}

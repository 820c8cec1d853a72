import { type DiffLine, recordDiffLines } from '@tidemark/client';
import { LIMITS, type RecordDiff, type ZoneDiff } from '@tidemark/contracts';
import { spellDomain } from '../ui/user-text.tsx';

const CHAIN_ID_LENGTH = 16;

// Versions from 0.2.0 have an id of the whole chain, which a reader could take for a fingerprint.
function subjectOf({ name, before, after }: ZoneDiff['settings'][number]): string {
  if (name !== 'certificate') return name;
  return (after ?? before)?.length === CHAIN_ID_LENGTH
    ? 'certificate id'
    : 'certificate fingerprint';
}

/** A record's begins with its name. */
export function spellSubject(subject: string): string {
  return subject.replace(/^[^\s/]+/, spellDomain);
}

function valueLines(subject: string, before: string | null, after: string | null): DiffLine[] {
  const lines: DiffLine[] = [];
  if (before) lines.push({ change: 'removed', subject, value: before });
  if (after) lines.push({ change: 'added', subject, value: after });
  return lines;
}

export function diffLines({ settings, pools, records }: ZoneDiff): DiffLine[] {
  return [
    ...settings.flatMap((change) => valueLines(subjectOf(change), change.before, change.after)),
    ...(pools ? valueLines('pools', pools.before.join(', '), pools.after.join(', ')) : []),
    ...records.flatMap(recordDiffLines),
  ];
}

/** The query for the record sets of a stored diff that come after these. */
export function pageAfter(shown: RecordDiff[]): { cursor: string | undefined; limit: number } {
  const last = shown.at(-1);
  return { cursor: last && `${last.type} ${last.name}`, limit: LIMITS.pageSize };
}

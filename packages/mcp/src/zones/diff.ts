import { describeFileDiff, omittedRecordSets } from '@tidemark/client';
import { count, quote, type RecordDiff, type ZoneDiff } from '@tidemark/contracts';

const MOST_LISTED = 5;

export function describeDiff(diff: ZoneDiff): string[] {
  const { settings, pools, records, files = [] } = diff;
  const lines = settings.map(({ name, before, after }) => describeChange(name, before, after));
  if (pools) lines.push(describeChange('pools', pools.before.join(), pools.after.join()));
  for (const file of files.slice(0, MOST_LISTED))
    lines.push(`${quote(file.path)}: ${describeFileDiff(file)}`);
  if (files.length > MOST_LISTED)
    lines.push(`and ${count(files.length - MOST_LISTED, 'more file')}`);

  const listed = records.slice(0, MOST_LISTED);
  for (const { name, type, before, after } of listed) {
    lines.push(`${name} ${type}: ${describeRecords(before)} → ${describeRecords(after)}`);
  }
  const omitted = omittedRecordSets(diff, listed);
  return omitted > 0 ? [...lines, `and ${count(omitted, 'more record set')}`] : lines;
}

function describeChange(name: string, before: string | null, after: string | null): string {
  return `${name}: ${before ? quote(before) : 'none'} → ${after ? quote(after) : 'none'}`;
}

function describeRecords(side: RecordDiff['before']): string {
  return side === null ? 'none' : `${quote(side.content.join(' | '))} (TTL ${side.ttl})`;
}

import { printable, type RecordDiff, type ZoneDiff } from '@tidemark/contracts';
import { count, formatPools } from '../terminal/format.ts';
import type { Colors } from '../terminal/output.ts';
import { indent } from '../terminal/table.ts';

export function formatDiff(colors: Colors, diff: ZoneDiff): string[] {
  const changed = (name: string, before: string | null, after: string | null): string =>
    colors.yellow(printable(`~ ${name}: ${before ?? '(none)'} → ${after ?? '(none)'}`));

  const lines = diff.settings.map(({ name, before, after }) => changed(name, before, after));
  if (diff.pools !== null) {
    lines.push(changed('pools', formatPools(diff.pools.before), formatPools(diff.pools.after)));
  }
  const recordLines = diff.records.flatMap((record) => formatRecordDiff(colors, record));

  const total = diff.record_sets.added + diff.record_sets.changed + diff.record_sets.removed;
  const unlisted = total - diff.records.length;
  if (unlisted > 0) {
    recordLines.push(
      `… and ${count(unlisted, 'more record set')}; in all ${countRecordSets(diff)}`,
    );
  }
  return indent([...lines, ...recordLines]);
}

export function countRecordSets({ record_sets: sets }: ZoneDiff): string {
  return `${sets.added} added, ${sets.changed} changed, ${sets.removed} removed`;
}

/** Values that stay as they are, TTL included, are left out. */
function formatRecordDiff(colors: Colors, record: RecordDiff): string[] {
  const linesOf = (side: RecordDiff['before']): Set<string> =>
    new Set(side?.content.map((value) => `${record.name} ${side.ttl} ${record.type} ${value}`));
  const before = linesOf(record.before);
  const after = linesOf(record.after);
  const removed = [...before].filter((line) => !after.has(line));
  const added = [...after].filter((line) => !before.has(line));
  return [
    ...removed.map((line) => colors.red(`- ${printable(line)}`)),
    ...added.map((line) => colors.green(`+ ${printable(line)}`)),
  ];
}

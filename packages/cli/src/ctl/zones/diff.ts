import {
  type DiffLine,
  omittedRecordSets,
  type PatchLine,
  patchLines,
  recordDiffLines,
} from '@tidemark/client';
import { count, printable, type ZoneDiff } from '@tidemark/contracts';
import { formatPools } from '../terminal/format.ts';
import type { Colors } from '../terminal/output.ts';
import { indent } from '../terminal/table.ts';

export function formatDiff(colors: Colors, diff: ZoneDiff): string[] {
  const changed = (name: string, before: string | null, after: string | null): string =>
    colors.yellow(printable(`~ ${name}: ${before ?? '(none)'} → ${after ?? '(none)'}`));

  const lines = diff.settings.map(({ name, before, after }) => changed(name, before, after));
  if (diff.pools !== null) {
    lines.push(changed('pools', formatPools(diff.pools.before), formatPools(diff.pools.after)));
  }
  const recordLines = diff.records.flatMap(recordDiffLines).map((line) => formatLine(colors, line));

  const omitted = omittedRecordSets(diff);
  if (omitted > 0) {
    recordLines.push(`… and ${count(omitted, 'more record set')}; in all ${countRecordSets(diff)}`);
  }
  const fileLines = (diff.files ?? [])
    .flatMap(patchLines)
    .map((line) => formatPatchLine(colors, line));
  return indent([...lines, ...recordLines, ...fileLines]);
}

function formatPatchLine(colors: Colors, { kind, text }: PatchLine): string {
  const paint = {
    file: colors.bold,
    note: colors.dim,
    added: colors.green,
    removed: colors.red,
    same: String,
  };
  return paint[kind](text.replace(/[^\t]+/g, printable));
}

export function formatPreview(
  colors: Colors,
  { diff, notices }: { diff: ZoneDiff; notices: string[] },
): string[] {
  const notes = notices.map((notice) => `${colors.yellow('Note:')} ${printable(notice)}`);
  return [...formatDiff(colors, diff), ...notes];
}

export function countRecordSets({ record_sets: sets }: ZoneDiff): string {
  return `${sets.added} added, ${sets.changed} changed, ${sets.removed} removed`;
}

function formatLine(colors: Colors, { change, subject, value }: DiffLine): string {
  const text = printable(`${subject} ${value}`);
  return change === 'added' ? colors.green(`+ ${text}`) : colors.red(`- ${text}`);
}

import { type ChangeResult, listSome, printable, type Rollout } from '@tidemark/contracts';
import { groupBy } from '../collect.ts';
import type { Context } from '../context.ts';
import { firstLines } from '../terminal/format.ts';
import { alignColumns, indent } from '../terminal/table.ts';
import type { ZoneChange } from '../zones/change.ts';
import { countRecordSets, formatDiff } from '../zones/diff.ts';
import type { FileFailure } from './folder.ts';

export interface AnsweredImport {
  file: string;
  change: ZoneChange;
  /** With a rollout, that of the dry run. */
  result: ChangeResult;
  rollout?: Rollout;
}

type Outcome = 'new' | 'changed' | 'rolling out' | 'unchanged';

const MOST_FILE_NAMES = 3;
const LINE_NUMBERS = /^Lines? [^:]*: /;

function outcomeOf({ change, result, rollout }: AnsweredImport): Outcome {
  if (rollout) return 'rolling out';
  if (change.kind === 'create') return 'new';
  return result.changed ? 'changed' : 'unchanged';
}

function having(outcome: Outcome, imports: AnsweredImport[]): AnsweredImport[] {
  return imports.filter((item) => outcomeOf(item) === outcome);
}

export function countOutcomes(imports: AnsweredImport[], failures: FileFailure[]): string {
  const outcomes: Outcome[] = ['new', 'changed', 'unchanged'];
  if (imports.some(({ rollout }) => rollout)) outcomes.splice(2, 0, 'rolling out');
  const counts = outcomes.map((outcome) => `${having(outcome, imports).length} ${outcome}`);
  return [...counts, `${failures.length} failed`].join(', ');
}

export function importsDocument(imports: AnsweredImport[], failures: FileFailure[]): object {
  const zones = imports.map((item) => {
    const { diff, ...result } = item.result;
    const fields = { file: item.file, outcome: outcomeOf(item), record_sets: diff.record_sets };
    const { zone_id, zone, notices } = result;
    if (item.rollout) return { ...fields, zone_id, zone, notices, rollout_id: item.rollout.id };
    return { ...fields, ...result, ...(result.dry_run && { diff }) };
  });
  return { zones, failures };
}

/** Zones that lose the most come first, since they are the ones to look at before saying yes. */
export function formatImports(context: Context, imports: AnsweredImport[]): string[] {
  const removed = ({ result }: AnsweredImport): number => result.diff.record_sets.removed;
  const changed = having('changed', imports).sort((a, b) => removed(b) - removed(a));
  const listed = [...changed, ...having('rolling out', imports), ...having('new', imports)];
  const headings = alignColumns(
    listed.map((item) => [
      outcomeOf(item),
      item.result.zone,
      `record sets: ${countRecordSets(item.result.diff)}`,
    ]),
  );
  const entries = listed.map(({ result }, place) => {
    const diff = result.dry_run ? formatDiff(context.output.colors, result.diff) : [];
    return [headings[place], ...indent(diff)].join('\n');
  });
  return [
    ...indent(firstLines(entries, 'zone', context.flags.all)),
    ...firstLines(formatNotices(context, imports), 'note', context.flags.all),
  ];
}

/** Most files get the same notice, such as the one about their SOA, so it is printed once. */
function formatNotices({ output, flags }: Context, imports: AnsweredImport[]): string[] {
  const notices = imports.flatMap(({ file, result }) =>
    result.notices.map((text) => ({ file, text })),
  );
  const groups = groupBy(notices, ({ file, text }) =>
    flags.all ? `${file}: ${text}` : text.replace(LINE_NUMBERS, ''),
  );
  const label = output.colors.yellow('Note:');
  return groups.map((group) => `${label} ${nameFiles(group)}: ${printable(group[0].text)}`);
}

export function formatFailures(context: Context, failures: FileFailure[]): string[] {
  const sorted = failures.toSorted((a, b) => a.file.localeCompare(b.file));
  const groups = groupBy(sorted, ({ file, detail }) => (context.flags.all ? file : detail));
  const cross = context.output.colors.red('✗');
  const entries = groups.map((group) => {
    const detail = group[0].detail.split('\n').map((line) => printable(line.trim()));
    return `${cross} ${nameFiles(group)}: ${detail.join('\n    ')}`;
  });
  return firstLines(entries, 'failure', context.flags.all);
}

function nameFiles(group: { file: string }[]): string {
  const files = group.map(({ file }) => file);
  return printable(listSome(files, MOST_FILE_NAMES));
}

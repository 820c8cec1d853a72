import { type ChangeResult, printable } from '@tidemark/contracts';
import type { Context } from '../context.ts';
import { count, MOST_ROWS } from '../terminal/format.ts';
import { alignColumns, indent } from '../terminal/table.ts';
import type { ZoneChange } from '../zones/change.ts';
import { countRecordSets, formatDiff } from '../zones/diff.ts';
import type { FileFailure } from './folder.ts';

export interface AnsweredImport {
  file: string;
  change: ZoneChange;
  result: ChangeResult;
}

type Outcome = 'new' | 'changed' | 'unchanged';

const MOST_FILE_NAMES = 3;
const LINE_NUMBERS = /^Lines? [^:]*: /;

function outcomeOf({ change, result }: AnsweredImport): Outcome {
  if (change.kind === 'create') return 'new';
  return result.changed ? 'changed' : 'unchanged';
}

function having(outcome: Outcome, imports: AnsweredImport[]): AnsweredImport[] {
  return imports.filter((item) => outcomeOf(item) === outcome);
}

export function countOutcomes(imports: AnsweredImport[], failures: FileFailure[]): string {
  const outcomes: Outcome[] = ['new', 'changed', 'unchanged'];
  const counts = outcomes.map((outcome) => `${having(outcome, imports).length} ${outcome}`);
  return [...counts, `${failures.length} failed`].join(', ');
}

export function importsDocument(imports: AnsweredImport[], failures: FileFailure[]): object {
  const zones = imports.map((item) => {
    const { diff, ...result } = item.result;
    const fields = { file: item.file, outcome: outcomeOf(item), record_sets: diff.record_sets };
    return { ...fields, ...result, ...(result.dry_run && { diff }) };
  });
  return { zones, failures };
}

/** Zones that lose the most come first, since they are the ones to look at before saying yes. */
export function formatImports(context: Context, imports: AnsweredImport[]): string[] {
  const removed = ({ result }: AnsweredImport): number => result.diff.record_sets.removed;
  const changed = having('changed', imports).sort((a, b) => removed(b) - removed(a));
  const listed = [...changed, ...having('new', imports)];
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
    ...indent(shorten(context, entries, 'zone')),
    ...shorten(context, formatNotices(context, imports), 'note'),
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

export function formatFailures(context: Context, failures: FileFailure[], noun = 'file'): string[] {
  const sorted = failures.toSorted((a, b) => a.file.localeCompare(b.file));
  const groups = groupBy(sorted, ({ file, detail }) => (context.flags.all ? file : detail));
  const cross = context.output.colors.red('✗');
  const entries = groups.map((group) => {
    const detail = group[0].detail.split('\n').map((line) => printable(line.trim()));
    return `${cross} ${nameFiles(group, noun)}: ${detail.join('\n    ')}`;
  });
  return shorten(context, entries, 'failure');
}

function nameFiles(group: { file: string }[], noun = 'file'): string {
  const named = group.slice(0, MOST_FILE_NAMES).map(({ file }) => printable(file));
  const others = group.length - named.length;
  return named.join(', ') + (others > 0 ? ` and ${count(others, `other ${noun}`)}` : '');
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group === undefined) groups.set(keyOf(item), [item]);
    else group.push(item);
  }
  return [...groups.values()];
}

function shorten({ flags }: Context, lines: string[], noun: string): string[] {
  if (flags.all || lines.length <= MOST_ROWS) return lines;
  const rest = count(lines.length - MOST_ROWS, `more ${noun}`);
  return [...lines.slice(0, MOST_ROWS), `… and ${rest}; --all shows them`];
}

import { printable } from '@tidemark/contracts';
import { getBorderCharacters, table } from 'table';
import type { Colors, Output } from './output.ts';

export const NONE = '-';

/** Plain text, which is made printable here, a number, nothing, or text with a colour. */
export type Cell =
  string | number | null | undefined | { text: string; paint: (text: string) => string };

function render(cell: Cell): string {
  if (cell === null || cell === undefined) return NONE;
  return typeof cell === 'object' ? cell.paint(printable(cell.text)) : printable(String(cell));
}

/** One line per row. The last column is free text: never padded, so it may be of any length. */
export function alignColumns(rows: Cell[][]): string[] {
  if (rows.length === 0) return [];
  const rendered = rows.map((row) => row.map(render));
  const aligned = table(
    rendered.map((row) => row.slice(0, -1)),
    {
      border: getBorderCharacters('void'),
      columnDefault: { paddingLeft: 0, paddingRight: 2 },
      drawHorizontalLine: () => false,
    },
  ).split('\n');
  return rendered.map((row, index) => {
    const lastCell = row.at(-1);
    return lastCell ? aligned[index] + lastCell : (aligned[index] ?? '').trimEnd();
  });
}

export function formatTable(colors: Colors, headings: string[], rows: Cell[][]): string[] {
  const [heading = '', ...body] = alignColumns([headings, ...rows]);
  return [colors.dim(heading), ...body];
}

/** The result of a command that lists things. `whenEmpty` replaces a table with no rows. */
export function printTable(
  output: Output,
  document: object,
  headings: string[],
  rows: Cell[][],
  whenEmpty?: string,
): void {
  output.result(
    document,
    () => (rows.length === 0 && whenEmpty) || formatTable(output.colors, headings, rows),
  );
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

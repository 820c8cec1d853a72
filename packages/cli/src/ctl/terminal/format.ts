import { count, type FleetStatus, listSome, type NodeStatus } from '@tidemark/contracts';
import { formatCompactDuration as formatDuration } from '@tidemark/timing';
import { groupBy } from '../collect.ts';
import type { Colors } from './output.ts';
import { type Cell, NONE } from './table.ts';

export { formatDuration };

/** How many rows of a large fleet are shown without --all. */
export const MOST_ROWS = 40;

const BAR_WIDTH = 24;
const MOST_NAMES = 20;

const STATUS_COLOR = {
  converged: 'green',
  synced: 'green',
  pending: 'yellow',
  lagging: 'red',
  offline: 'red',
  retiring: 'cyan',
  revoked: 'dim',
} as const;

export function statusCell(colors: Colors, status: NodeStatus | FleetStatus): Cell {
  return { text: status, paint: colors[STATUS_COLOR[status]] };
}

export function formatSeconds(seconds: number | null): string {
  return seconds === null ? NONE : formatDuration(seconds * 1000);
}

/** A timestamp without its milliseconds. */
export function toSeconds(time: string): string {
  return time.replace(/\.\d+/, '');
}

export function formatPools(pools: string[]): string {
  return pools.length === 0 ? '(none)' : pools.join(',');
}

export function listNames(names: string[], all = false): string {
  return listSome(names, all ? Infinity : MOST_NAMES);
}

/** `3 pending, 1 offline`, in order of first appearance. */
export function countStatuses(nodes: { status: string }[]): string {
  const groups = groupBy(nodes, ({ status }) => status);
  return groups.map((group) => `${group.length} ${group[0].status}`).join(', ');
}

/** The line that stands for the nodes that a table leaves out, if there are any. */
export function countHidden(hidden: { status: string }[], hint = '; --all shows them'): string[] {
  if (hidden.length === 0) return [];
  return [`… and ${hidden.length} more (${countStatuses(hidden)})${hint}`];
}

/** The first lines, and one that counts the rest. */
export function firstLines(lines: string[], noun: string, all = false): string[] {
  if (all || lines.length <= MOST_ROWS) return lines;
  const rest = count(lines.length - MOST_ROWS, `more ${noun}`);
  return [...lines.slice(0, MOST_ROWS), `… and ${rest}; --all shows them`];
}

export function progressBar(colors: Colors, done: number, total: number): string {
  const filled = total === 0 ? 0 : Math.floor((BAR_WIDTH * done) / total);
  const bar = colors.green('█'.repeat(filled)) + colors.dim('░'.repeat(BAR_WIDTH - filled));
  return `${bar} ${done}/${total}`;
}

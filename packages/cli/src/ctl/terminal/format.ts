import type { FleetStatus, NodeStatus } from '@tidemark/contracts';
import type { Colors } from './output.ts';
import type { Cell } from './table.ts';

/** How many rows of a large fleet are shown without --all. */
export const MOST_ROWS = 40;
export const NONE = '-';

const BAR_WIDTH = 24;
const MOST_NAMES = 20;
const UNITS = [
  { suffix: 'd', seconds: 86_400 },
  { suffix: 'h', seconds: 3600 },
  { suffix: 'm', seconds: 60 },
  { suffix: 's', seconds: 1 },
];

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

/** `412ms`, `4.2s`, `41s`, `3m20s`, `2d5h`: one word, so that columns can be cut apart. */
export function formatDuration(durationMs: number): string {
  if (durationMs > 0 && durationMs < 1000) return `${Math.ceil(durationMs)}ms`;
  if (durationMs < 10_000) return `${Number((durationMs / 1000).toFixed(1))}s`;

  let restSeconds = Math.floor(durationMs / 1000);
  const largest = UNITS.findIndex((unit) => unit.seconds <= restSeconds);
  let text = '';
  for (const unit of UNITS.slice(largest, largest + 2)) {
    const amount = Math.floor(restSeconds / unit.seconds);
    if (amount > 0) text += `${amount}${unit.suffix}`;
    restSeconds %= unit.seconds;
  }
  return text;
}

export function formatSeconds(seconds: number | null): string {
  return seconds === null ? NONE : formatDuration(seconds * 1000);
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function formatPools(pools: string[]): string {
  return pools.length === 0 ? '(none)' : pools.join(',');
}

export function listNames(names: string[], all = false): string {
  if (all || names.length <= MOST_NAMES) return names.join(', ');
  return `${names.slice(0, MOST_NAMES).join(', ')} and ${names.length - MOST_NAMES} more`;
}

/** `3 pending, 1 offline`, in order of first appearance. */
export function countStatuses(nodes: { status: string }[]): string {
  const counts = new Map<string, number>();
  for (const { status } of nodes) counts.set(status, (counts.get(status) ?? 0) + 1);
  return [...counts].map(([status, amount]) => `${amount} ${status}`).join(', ');
}

/** The line that stands for the nodes that a table leaves out, if there are any. */
export function countHidden(hidden: { status: string }[], hint = '; --all shows them'): string[] {
  if (hidden.length === 0) return [];
  return [`… and ${hidden.length} more (${countStatuses(hidden)})${hint}`];
}

export function progressBar(colors: Colors, done: number, total: number): string {
  const filled = total === 0 ? 0 : Math.floor((BAR_WIDTH * done) / total);
  const bar = colors.green('█'.repeat(filled)) + colors.dim('░'.repeat(BAR_WIDTH - filled));
  return `${bar} ${done}/${total}`;
}

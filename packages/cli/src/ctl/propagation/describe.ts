import { problemsFirst } from '@tidemark/client';
import {
  type Maintenance,
  type Propagation,
  type PropagationNode,
  printable,
} from '@tidemark/contracts';
import { countHidden, formatDuration, formatSeconds, statusCell } from '../terminal/format.ts';
import type { Colors } from '../terminal/output.ts';
import { alignColumns, type Cell, formatTable, indent, NONE } from '../terminal/table.ts';

const HEADINGS = ['NODE', 'STATUS', 'APPLIED', 'PENDING', 'LAG', 'LAST POLL', 'POOL', ''];

/** The row's other columns say as much. */
const PLAIN_REASONS = ['confirmed', 'behind', 'revoked'];

export function describeMaintenance({ until, reason }: Maintenance): string {
  return `drained until ${until}${reason ? ` (${reason})` : ''}`;
}

/** The last column of a node's row. */
export function remarksOn(node: PropagationNode): string {
  const drained = node.maintenance && describeMaintenance(node.maintenance);
  const trial = node.trial && "serves a rollout's trial on top";
  const problem = !PLAIN_REASONS.includes(node.reason) && node.message;
  return [problem, drained, trial].filter(Boolean).join('; ');
}

export function caveatsOf({ caveats }: Propagation): string[] {
  return caveats.map(({ message }) => printable(message));
}

function withTimes({
  message,
  silent,
  last_seen_at,
  lag_seconds,
  pending_since,
}: PropagationNode): string {
  if (silent && last_seen_at) return `${message}; last polled at ${last_seen_at}`;
  return silent || !pending_since
    ? message
    : `${message}; behind for ${formatSeconds(lag_seconds)}`;
}

export function formatNodesBehind(
  colors: Colors,
  behind: PropagationNode[],
  mostRows: number,
  hint?: string,
): string[] {
  const nodes = problemsFirst(behind);
  const rows = nodes
    .slice(0, mostRows)
    .map((node) => [node.name, statusCell(colors, node.status), withTimes(node)]);
  return indent([...alignColumns(rows), ...countHidden(nodes.slice(mostRows), hint)]);
}

export function nodeRow(colors: Colors, node: PropagationNode): Cell[] {
  return [
    node.name,
    statusCell(colors, node.status),
    node.applied_version,
    node.pending_since && formatSeconds(node.lag_seconds),
    node.lag_ms === null ? NONE : formatDuration(node.lag_ms),
    node.last_seen_at ?? 'never',
    node.pool,
    remarksOn(node),
  ];
}

/** Scripts written for OpenWAF Cloud read the Spanish line. */
export function desiredVersionLine(answer: Propagation, isOpenWaf: boolean): string {
  return `${isOpenWaf ? 'Versión deseada' : 'Desired version'}: ${answer.desired_version}`;
}

export function formatNodeTable(colors: Colors, nodes: PropagationNode[]): string[] {
  if (nodes.length === 0) return [];
  const rows = nodes.map((node) => nodeRow(colors, node));
  return formatTable(colors, HEADINGS, rows);
}

export function verdictLine(colors: Colors, answer: Propagation): string {
  const paint = answer.outcome === 'done' ? colors.green : colors.yellow;
  return [paint(printable(answer.message)), ...caveatsOf(answer)].join(' ');
}

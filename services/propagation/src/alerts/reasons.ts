import { listSome } from '@tidemark/contracts';
import type { StatusRow } from '@tidemark/core';

const MOST_REASONS = 3;
const MOST_NAMES = 5;
const REASON_LENGTH = 300;

/** Leaves out the text of a node's own error, which is only for the operator. */
export function whyLacking({ status, silent, rejection, record }: StatusRow): string {
  if (silent) return 'offline';
  if (rejection && !rejection.pending) {
    return `rejected version ${rejection.version}: ${rejection.reason.slice(0, REASON_LENGTH)}`;
  }
  if (record?.report.error) return 'cannot apply its configuration';
  return status === 'retiring' ? 'has not dropped the zone' : 'has not confirmed';
}

/** `edge-1, edge-2 (offline); edge-3 (has not confirmed)` */
export function groupByReason(rows: StatusRow[]): string {
  const namesByReason = new Map<string, string[]>();
  for (const row of rows) {
    const reason = whyLacking(row);
    const names = namesByReason.get(reason) ?? [];
    names.push(row.node.name);
    namesByReason.set(reason, names);
  }
  const groups = [...namesByReason];
  const shown = groups
    .slice(0, MOST_REASONS)
    .map(([reason, names]) => `${listSome(names.sort(), MOST_NAMES)} (${reason})`);
  const others = groups.slice(MOST_REASONS).flatMap(([, names]) => names).length;
  return shown.join('; ') + (others > 0 ? `; and ${others} more` : '');
}

export interface NodeRow {
  node_id: string;
  name: string;
  pool: string;
  status: string;
  rejected_count?: number;
  maintenance?: object | null;
}

export type SortValue = string | number | null;

const compareText = new Intl.Collator('en', { numeric: true }).compare;

/** A node that rejects zones or is drained has another status as well. */
export function hasStatus(
  { status, rejected_count, maintenance }: NodeRow,
  wanted: string,
): boolean {
  if (wanted === 'drained') return Boolean(maintenance);
  return wanted === 'rejecting'
    ? Boolean(rejected_count) && status !== 'revoked'
    : status === wanted;
}

/** With no `statuses`, `search` or `pool`, it lets every node through. */
export function filterNodes<Row extends NodeRow>(
  nodes: Row[],
  statuses: string[],
  search: string,
  pool = '',
): Row[] {
  const text = search.trim().toLowerCase();
  return nodes.filter(
    (node) =>
      (statuses.length === 0 || statuses.some((status) => hasStatus(node, status))) &&
      (pool === '' || node.pool === pool) &&
      (node.name.includes(text) || node.pool === text),
  );
}

/** Unknown values come last in both directions, and ties keep their order. */
export function sortNodes<Row>(
  nodes: Row[],
  sortValue: (row: Row) => SortValue,
  isDescending: boolean,
): Row[] {
  const direction = isDescending ? -1 : 1;
  return nodes.toSorted((first, second) => {
    const a = sortValue(first);
    const b = sortValue(second);
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    if (typeof a === 'number' && typeof b === 'number') return (a - b) * direction;
    return compareText(String(a), String(b)) * direction;
  });
}

export interface NodeRow {
  node_id: string;
  name: string;
  pool: string;
  status: string;
}

export type SortValue = string | number | null;

const compareText = new Intl.Collator('en', { numeric: true }).compare;

/** An empty `status` or `search` lets every node through. */
export function filterNodes<Row extends NodeRow>(
  nodes: Row[],
  status: string,
  search: string,
): Row[] {
  const text = search.trim().toLowerCase();
  return nodes.filter(
    (node) =>
      (status === '' || node.status === status) &&
      (node.name.includes(text) || node.pool.includes(text)),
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

import type { Page, PageQuery } from '@tidemark/contracts';

/** Makes a page of rows that were read with `LIMIT limit + 1`; the extra one shows there are more. */
export function toPage<Item>(
  items: Item[],
  { limit }: PageQuery,
  cursorOf: (item: Item) => string,
): Page<Item> {
  const last = items.length > limit ? items[limit - 1] : undefined;
  return { items: items.slice(0, limit), next_cursor: last === undefined ? null : cursorOf(last) };
}

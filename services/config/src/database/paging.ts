import { LIMITS, type Page, type PageQuery } from '@tidemark/contracts';
import { invalid } from '@tidemark/runtime';

/** What the items of a page may take. The rest is for the cursor and the braces. */
export const PAGE_ITEM_BYTES = LIMITS.pageBytes - 4000;

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** The first items that fit as a JSON list. The very first always does, so that paging goes on. */
export function takeWithinBytes<Item>(items: Item[], maxBytes: number): Item[] {
  let bytes = 1;
  const end = items.findIndex((item, place) => {
    bytes += jsonBytes(item) + 1;
    return place > 0 && bytes > maxBytes;
  });
  return end < 0 ? items : items.slice(0, end);
}

export function checkCursor({ cursor }: PageQuery, isValid: (cursor: string) => boolean): void {
  if (cursor === undefined || isValid(cursor)) return;
  throw invalid([{ field: 'cursor', message: 'is not a cursor of this list' }], 'invalid_cursor');
}

/** Makes a page of rows that were read with at least one too many, which shows there are more. */
export function toPage<Item>(
  rows: Item[],
  { limit }: Pick<PageQuery, 'limit'>,
  cursorOf: (item: Item) => string,
): Page<Item> {
  const items = takeWithinBytes(rows.slice(0, limit), PAGE_ITEM_BYTES);
  const last = rows.length > items.length ? items.at(-1) : undefined;
  return { items, next_cursor: last === undefined ? null : cursorOf(last) };
}

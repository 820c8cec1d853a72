/** The length of the run at the start of `items` for which `holds` is true. Binary search. */
export function countLeading<Item>(items: readonly Item[], holds: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Merges two lists that are each in the order of their revisions, reading no further than needed. */
export function* mergeByRevision<Item extends { revision: number }>(
  left: Iterable<Item>,
  right: Iterable<Item>,
): Generator<Item> {
  const others = right[Symbol.iterator]();
  let other = others.next();
  for (const item of left) {
    for (; !other.done && other.value.revision < item.revision; other = others.next()) {
      yield other.value;
    }
    yield item;
  }
  for (; !other.done; other = others.next()) yield other.value;
}

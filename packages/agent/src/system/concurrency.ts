import pMap from 'p-map';

export const AT_ONCE = 8;

/**
 * Works through the items a few at a time. After a failure or an abort it starts nothing new, but
 * waits for what has started: a stray write must not land in the middle of the next step.
 */
export async function forEachConcurrently<Item>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  const errors: unknown[] = [];
  const attempt = async (item: Item): Promise<void> => {
    if (errors.length > 0 || signal?.aborted) return;
    await work(item).catch((error) => errors.push(error));
  };
  await pMap(items, attempt, { concurrency: AT_ONCE });
  signal?.throwIfAborted();
  if (errors.length > 0) throw errors[0];
}

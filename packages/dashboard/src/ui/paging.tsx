import { Button, Group, Text } from '@mantine/core';
import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Page } from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';

export interface Pages<Item> {
  query: UseQueryResult<Page<Item>>;
  /** The cursors that led to the current page; empty on the first. */
  trail: string[];
  setTrail(trail: string[]): void;
}

/** Holds one page at a time, however long the list. A new `key` starts from the first page. */
export function usePages<Item>(
  key: string[],
  load: (cursor: string | undefined, signal: AbortSignal) => Promise<Page<Item>>,
  refreshMs?: number,
): Pages<Item> {
  const list = JSON.stringify(key);
  const [place, setPlace] = useState({ list, trail: [] as string[] });
  if (place.list !== list) setPlace({ list, trail: [] });
  const trail = place.list === list ? place.trail : [];
  const cursor = trail.at(-1);
  const query = useQuery({
    queryKey: [...key, cursor],
    queryFn: ({ signal }) => load(cursor, signal),
    placeholderData: keepPreviousData,
    refetchInterval: refreshMs,
  });
  return { query, trail, setTrail: (next) => setPlace({ list, trail: next }) };
}

export function Pager({ pages }: { pages: Pages<unknown> }): ReactNode {
  const { query, trail, setTrail } = pages;
  const next = query.data?.next_cursor ?? null;
  if (trail.length === 0 && next === null) return null;

  function turnTo(target: string[]): void {
    // Until the page has come, `next` is still that of the one before.
    if (query.isPlaceholderData) return;
    setTrail(target);
    scrollTo({ top: 0 });
  }

  return (
    <Group component="nav" aria-label="Pages" justify="center">
      <Button
        variant="default"
        disabled={trail.length === 0}
        onClick={() => turnTo(trail.slice(0, -1))}
      >
        Previous
      </Button>
      <Text size="sm" c="dimmed">
        Page {trail.length + 1}
      </Text>
      <Button
        variant="default"
        disabled={next === null}
        onClick={() => next !== null && turnTo([...trail, next])}
      >
        Next
      </Button>
    </Group>
  );
}

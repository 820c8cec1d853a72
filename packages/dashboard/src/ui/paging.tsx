import { Button, Group, Text } from '@mantine/core';
import type { Answer, CallOptions, PagedRoute } from '@tidemark/client';
import type { Page } from '@tidemark/contracts';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Live, lastValueOf } from '../live/follow.ts';
import { LiveView } from '../live/live-view.tsx';
import { useAnswer } from '../live/use-polled.ts';
import { Notice } from './states.tsx';
import { PlainTable, type TableProps } from './table.tsx';
import { setInUrl, useUrlState } from './use-url-state.ts';

/** Holds the page that the address names, however long the list. A page can have one such list. */
export function usePages<Name extends PagedRoute>(
  name: Name,
  options: CallOptions<Name>,
  isTyped = false,
): Live<Answer<Name>> {
  const [cursor] = useUrlState('cursor');
  const query = { ...options.query, cursor: cursor || undefined };
  return useAnswer(name, { ...options, query } as CallOptions<Name>, isTyped);
}

interface PagedProps<Item> {
  pages: Live<Page<Item>>;
  /** Shown instead of a first page with no items. */
  empty?: ReactNode;
  children(items: Item[]): ReactNode;
}

export function Paged<Item>({ pages, empty, children }: PagedProps<Item>): ReactNode {
  const [cursor] = useUrlState('cursor');
  const nothing = cursor === '' ? empty : <Notice icon={SearchX} title="Nothing is on this page" />;
  return (
    <>
      <LiveView live={pages}>
        {({ items }) => (items.length > 0 ? children(items) : nothing)}
      </LiveView>
      <Pager next={lastValueOf(pages)?.next_cursor ?? null} />
    </>
  );
}

type PagedTableProps<Row> = TableProps<Row> & Omit<PagedProps<Row>, 'children'>;

export function PagedTable<Row>({ pages, empty, ...table }: PagedTableProps<Row>): ReactNode {
  return (
    <Paged pages={pages} empty={empty}>
      {(rows) => <PlainTable {...table} rows={rows} />}
    </Paged>
  );
}

export function Pager({ next }: { next: string | null }): ReactNode {
  const [cursor] = useUrlState('cursor');
  const page = Number(useUrlState('page')[0]) || 1;
  // A list has no cursor for going back. The history entry keeps them, but a copied link does not.
  const earlier: string[] = history.state?.earlierCursors ?? [];
  if (cursor === '' && next === null) return null;

  function turnTo(target: string, number: number, earlierCursors: string[]): void {
    setInUrl({ cursor: target, page: target && String(number) }, { earlierCursors });
    scrollTo({ top: 0 });
    document.querySelector('h1')?.focus({ preventScroll: true });
  }

  return (
    <Group component="nav" aria-label="Pages" justify="center">
      <Button
        variant="default"
        disabled={cursor === ''}
        onClick={() => turnTo(earlier.at(-1) ?? '', page - 1, earlier.slice(0, -1))}
      >
        {earlier.length === 0 && page > 2 ? 'First' : 'Previous'}
      </Button>
      <Text size="sm" c="dimmed">
        Page {page}
      </Text>
      <Button
        variant="default"
        disabled={next === null}
        onClick={() => next !== null && turnTo(next, page + 1, [...earlier, cursor])}
      >
        Next
      </Button>
    </Group>
  );
}

import { Group, NativeSelect, Table, UnstyledButton, VisuallyHidden } from '@mantine/core';
import { count } from '@tidemark/contracts';
import { ArrowDown, ArrowUp, ChevronsUpDown, SearchX } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { formatNumber } from '../ui/format.ts';
import { SearchBox } from '../ui/search-box.tsx';
import { Spread } from '../ui/section.tsx';
import { Notice, NoticeButton } from '../ui/states.tsx';
import { setInUrl, useUrlState } from '../ui/use-url-state.ts';
import { filterNodes, sortNodes } from './arrange.ts';
import type { ListedNode, NodeColumn } from './columns.tsx';
import { type NodeNote, NodeTable } from './node-table.tsx';
import classes from './nodes.module.css';
import { STATUS_STYLES, type Status } from './status.tsx';

interface NodeListProps<Row> {
  /** In the order to show until the reader picks another: problems first. */
  nodes: Row[];
  counts: [Status, number][];
  columns: NodeColumn<Row>[];
  notesOf(row: Row): NodeNote[];
}

function splitStatuses(list: string): string[] {
  return list.toLowerCase().match(/\w+/g) ?? [];
}

/** Nodes with filters and sorting, all of which are kept in the URL. */
export function NodeList<Row extends ListedNode>(props: NodeListProps<Row>): ReactNode {
  const { nodes, counts, columns, notesOf } = props;
  const [status] = useUrlState('status');
  const [search, setSearch] = useUrlState('search');
  const [pool, setPool] = useUrlState('pool');
  const [sort] = useUrlState('sort');
  const pools = [...new Set([pool, ...nodes.map((node) => node.pool)])].filter(Boolean).sort();

  const rows = useMemo(() => {
    const matching = filterNodes(nodes, splitStatuses(status), search, pool);
    const column = columns.find(({ id }) => sort === id || sort === `-${id}`);
    return column ? sortNodes(matching, column.sortValue, sort.startsWith('-')) : matching;
  }, [nodes, columns, status, search, pool, sort]);

  const headings = columns.map((column) => <SortHeading key={column.id} column={column} />);
  return (
    <>
      <Spread gap="xs">
        <StatusFilter total={nodes.length} counts={counts} />
        <Group gap="xs">
          {(pools.length > 1 || pool !== '') && (
            <NativeSelect
              aria-label="Pool"
              data={[{ value: '', label: 'Every pool' }, ...pools]}
              value={pool}
              onChange={(event) => setPool(event.currentTarget.value)}
            />
          )}
          <SearchBox label="Filter by node or pool" value={search} onChange={setSearch} />
        </Group>
      </Spread>
      <VisuallyHidden role="status">{count(rows.length, 'node')} listed</VisuallyHidden>
      {rows.length > 0 ? (
        <NodeTable rows={rows} columns={columns} headings={headings} notesOf={notesOf} />
      ) : (
        <Notice icon={SearchX} title="No node matches">
          <NoticeButton mt={8} onClick={() => setInUrl({ status: '', search: '', pool: '' })}>
            Clear the filters
          </NoticeButton>
        </Notice>
      )}
    </>
  );
}

function StatusFilter({ total, counts }: { total: number; counts: [Status, number][] }): ReactNode {
  const [list, choose] = useUrlState('status');
  const chosen = splitStatuses(list);
  return (
    <fieldset className={classes.filters} aria-label="Filter by status">
      <UnstyledButton
        aria-pressed={chosen.length === 0}
        data-tone="neutral"
        onClick={() => choose('')}
      >
        All <b>{formatNumber(total)}</b>
      </UnstyledButton>
      {counts.map(([status, amount]) => {
        const { label, tone, icon: Icon } = STATUS_STYLES[status];
        return (
          <UnstyledButton
            key={status}
            aria-pressed={chosen.includes(status)}
            data-tone={amount > 0 ? tone : 'neutral'}
            onClick={() => choose(String(chosen) === status ? '' : status)}
          >
            <Icon size={14} />
            {label} <b>{formatNumber(amount)}</b>
          </UnstyledButton>
        );
      })}
    </fieldset>
  );
}

function SortHeading({ column }: { column: NodeColumn<never> }): ReactNode {
  const { id, label, width } = column;
  const [sort, setSort] = useUrlState('sort');
  const { order, next, Icon } = sortStep(id, sort);
  return (
    <Table.Th w={width} aria-sort={order}>
      <UnstyledButton className={classes.sort} onClick={() => setSort(next)}>
        {label}
        <Icon size={12} />
      </UnstyledButton>
    </Table.Th>
  );
}

interface SortStep {
  order?: 'ascending' | 'descending';
  next: string;
  Icon: typeof ArrowUp;
}

/** A heading goes from ascending to descending and back to problems first. */
function sortStep(id: string, sort: string): SortStep {
  if (sort === id) return { order: 'ascending', next: `-${id}`, Icon: ArrowUp };
  if (sort === `-${id}`) return { order: 'descending', next: '', Icon: ArrowDown };
  return { next: id, Icon: ChevronsUpDown };
}

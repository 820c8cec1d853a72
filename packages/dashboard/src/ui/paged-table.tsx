import { Table } from '@mantine/core';
import type { Page } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import type { Live } from '../live/follow.ts';
import { Paged } from './paging.tsx';
import { Cells, type Column, TableFrame } from './table.tsx';

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  keyOf(row: Row): string;
}

interface PagedTableProps<Row> extends TableProps<Row> {
  pages: Live<Page<Row>>;
  /** Shown instead of a table with no rows. */
  empty: ReactNode;
}

export function PagedTable<Row>({ pages, empty, ...table }: PagedTableProps<Row>): ReactNode {
  return (
    <Paged pages={pages} empty={empty}>
      {(rows) => <PlainTable {...table} rows={rows} />}
    </Paged>
  );
}

export function PlainTable<Row>(props: TableProps<Row> & { rows: Row[] }): ReactNode {
  const { label, columns, rows, keyOf } = props;
  const headings = columns.map((column) => (
    <Table.Th key={column.label} w={column.width}>
      {column.label}
    </Table.Th>
  ));
  return (
    <TableFrame label={label} headings={headings}>
      {rows.map((row) => (
        <Table.Tbody key={keyOf(row)}>
          <Table.Tr>
            <Cells columns={columns} row={row} />
          </Table.Tr>
        </Table.Tbody>
      ))}
    </TableFrame>
  );
}

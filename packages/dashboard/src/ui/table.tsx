import { Table } from '@mantine/core';
import type { ReactNode } from 'react';
import { Panel } from './panel.tsx';
import classes from './table.module.css';

export interface Column<Row> {
  label: string;
  /** A CSS width. Columns without one share the rest. */
  width?: string;
  /** Takes a whole line where rows fold into cards. */
  isWide?: boolean;
  /** Takes two columns of a card. */
  isLong?: boolean;
  render(row: Row): ReactNode;
}

interface FrameProps {
  label: string;
  rowCount?: number;
  headings: ReactNode;
  children: ReactNode;
}

/** A table whose rows fold into cards on a narrow screen. */
export function TableFrame({ label, rowCount, headings, children }: FrameProps): ReactNode {
  return (
    <Panel>
      <Table className={classes.table} aria-label={label} aria-rowcount={rowCount} layout="fixed">
        <Table.Thead>
          <Table.Tr>{headings}</Table.Tr>
        </Table.Thead>
        {children}
      </Table>
    </Panel>
  );
}

export function Cells<Row>({ columns, row }: { columns: Column<Row>[]; row: Row }): ReactNode {
  return columns.map(({ label, isWide, isLong, render }) => (
    <td key={label} data-label={label} data-wide={isWide} data-long={isLong}>
      {render(row)}
    </td>
  ));
}

export interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  keyOf(row: Row): string;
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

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

import { Box, Table } from '@mantine/core';
import { useWindowVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Tone } from '../ui/accent.ts';
import { Cells, type Column, TableFrame } from '../ui/table.tsx';
import classes from '../ui/ui.module.css';
import { UserText } from '../ui/user-text.tsx';
import type { NodeRow } from './arrange.ts';

const USUAL_ROW_PX = 44;
const ROWS_BEYOND_SCREEN = 15;

/** Shown under a node's row. */
export interface NodeNote {
  title: string;
  text: string;
  /** Default: it is a fault. */
  tone?: Tone;
}

interface NodeTableProps<Row> {
  rows: Row[];
  columns: Column<Row>[];
  headings: ReactNode;
  notesOf(row: Row): NodeNote[];
}

/** Draws only the rows near the screen. It scrolls with the page, and so by keyboard too. */
export function NodeTable<Row extends NodeRow>(props: NodeTableProps<Row>): ReactNode {
  const { rows, columns, headings, notesOf } = props;
  const start = useRef<HTMLTableSectionElement>(null);
  const [startPx, setStartPx] = useState(0);
  useLayoutEffect(() => {
    setStartPx(Math.round((start.current?.getBoundingClientRect().top ?? 0) + scrollY));
  });

  const virtualizer = useWindowVirtualizer<HTMLTableSectionElement>({
    count: rows.length,
    getItemKey: useCallback((index: number) => rows[index]?.node_id ?? index, [rows]),
    estimateSize: () => USUAL_ROW_PX,
    overscan: ROWS_BEYOND_SCREEN,
    scrollMargin: startPx,
  });
  const items = virtualizer.getVirtualItems();
  const abovePx = (items[0]?.start ?? startPx) - startPx;
  const belowPx = virtualizer.getTotalSize() - ((items.at(-1)?.end ?? startPx) - startPx);

  return (
    <TableFrame label="Nodes" rowCount={rows.length + 1} headings={headings}>
      <Table.Tbody ref={start} aria-hidden>
        <Table.Tr h={abovePx} />
      </Table.Tbody>
      {items.map(({ key, index }) => (
        <tbody key={key} ref={virtualizer.measureElement} data-index={index}>
          <NodeRows row={rows[index]} index={index} columns={columns} notesOf={notesOf} />
        </tbody>
      ))}
      <Table.Tbody aria-hidden>
        <Table.Tr h={belowPx} />
      </Table.Tbody>
    </TableFrame>
  );
}

interface NodeRowsProps<Row> extends Pick<NodeTableProps<Row>, 'columns' | 'notesOf'> {
  row: Row | undefined;
  index: number;
}

function NodeRows<Row>({ row, index, columns, notesOf }: NodeRowsProps<Row>): ReactNode {
  // The table renders on every frame of a scroll; rows that stay on screen must cost nothing.
  return useMemo(
    () =>
      row && (
        <>
          <tr aria-rowindex={index + 2}>
            <Cells columns={columns} row={row} />
          </tr>
          <NoteRow notes={notesOf(row)} span={columns.length} />
        </>
      ),
    [row, index, columns, notesOf],
  );
}

function NoteRow({ notes, span }: { notes: NodeNote[]; span: number }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Table.Tr>
      <Table.Td colSpan={span}>
        {notes.map(({ title, text, tone = 'bad' }) => (
          <Box component="p" key={title} className={classes.note} mb="xs" data-tone={tone}>
            <b>{title}:</b> <UserText text={text} />
          </Box>
        ))}
      </Table.Td>
    </Table.Tr>
  );
}

import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Column } from '../ui/table.tsx';
import { Time } from '../ui/time.tsx';
import type { NodeRow, SortValue } from './arrange.ts';
import { NodeLink } from './node-link.tsx';

import { STATUS_STYLES, type Status, StatusPill } from './status.tsx';

export interface NodeColumn<Row> extends Column<Row> {
  /** Identifies the column in the URL. */
  id: string;
  sortValue(row: Row): SortValue;
}

export interface ListedNode extends NodeRow {
  status: Status;
  last_seen_at: string | null;
}

/** `markOf` gives what stands beside a node's name, if anything. */
export function nameColumn<Row extends ListedNode>(
  markOf: (node: Row) => ReactNode,
): NodeColumn<Row> {
  return {
    id: 'name',
    label: 'Node',
    render: (node) => (
      <Group align="baseline" gap="2px 8px">
        <NodeLink name={node.name} />
        {markOf(node)}
      </Group>
    ),
    sortValue: (node) => node.name,
  };
}

export const STATUS: NodeColumn<ListedNode> = {
  id: 'status',
  label: 'Status',
  width: '132px',
  render: (node) => <StatusPill status={node.status} />,
  sortValue: (node) => Object.keys(STATUS_STYLES).indexOf(node.status),
};

export const POOL: NodeColumn<ListedNode> = {
  id: 'pool',
  label: 'Pool',
  width: '12%',
  render: (node) => node.pool,
  sortValue: (node) => node.pool,
};

export const LAST_POLL: NodeColumn<ListedNode> = {
  id: 'poll',
  label: 'Last poll',
  width: '168px',
  render: ({ last_seen_at }): ReactNode => (last_seen_at ? <Time at={last_seen_at} /> : 'never'),
  sortValue: ({ last_seen_at }) => (last_seen_at ? Date.parse(last_seen_at) : 0),
};

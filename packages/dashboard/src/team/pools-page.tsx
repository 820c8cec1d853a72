import type { Pool } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { LiveView } from '../live/live-view.tsx';
import { useAnswer } from '../live/use-polled.ts';
import { PageHeading } from '../shell/layout.tsx';
import { TextLink } from '../ui/controls.tsx';
import { formatNumber } from '../ui/format.ts';
import type { Column } from '../ui/table.tsx';
import { PlainTable } from '../ui/table.tsx';

const COLUMNS: Column<Pool>[] = [
  {
    label: 'Pool',
    isWide: true,
    render: ({ name }) => <TextLink href={`/fleet?pool=${name}`}>{name}</TextLink>,
  },
  { label: 'Nodes', width: '20%', render: ({ nodes }) => formatNumber(nodes) },
  { label: 'Zones', width: '20%', render: ({ zones }) => formatNumber(zones) },
];

export function PoolsPage(): ReactNode {
  const live = useAnswer('listPools', {});
  const description = (
    <>
      Give one to many zones with <code>tidemark ctl pools add</code>.
    </>
  );
  return (
    <>
      <PageHeading title="Pools" description={description} />
      <LiveView live={live}>
        {({ items }) => (
          <PlainTable label="Pools" columns={COLUMNS} rows={items} keyOf={({ name }) => name} />
        )}
      </LiveView>
    </>
  );
}

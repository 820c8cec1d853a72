import { count, type FleetNode } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { type Status, StatusPill } from '../nodes/status.tsx';
import { zonePath } from '../paths.ts';
import { formatVersion } from '../ui/format.ts';
import { Pager } from '../ui/paging.tsx';
import { Aside, Section } from '../ui/section.tsx';
import type { Column } from '../ui/table.tsx';
import { PlainTable } from '../ui/table.tsx';
import { Time } from '../ui/time.tsx';
import { useUrlState } from '../ui/use-url-state.ts';
import { UserText } from '../ui/user-text.tsx';
import { orgColumn, ZoneLink } from '../ui/zone-name.tsx';

interface Row {
  zone_id: string;
  zone: string | null;
  org: string | null;
  status: Status;
  applied_version: number | null;
  desired_version: number;
  pending_since: string | null;
  reason?: string;
}

const COLUMNS: Column<Row>[] = [
  {
    label: 'Zone',
    isWide: true,
    // By id, which also finds a zone that has been deleted.
    render: ({ zone_id, zone, org }) =>
      zone && org ? <ZoneLink name={zone} href={zonePath({ org, zone: zone_id })} /> : zone_id,
  },
  orgColumn('13%'),
  { label: 'Status', width: '132px', render: ({ status }) => <StatusPill status={status} /> },
  { label: 'Applied', width: '88px', render: (row) => formatVersion(row.applied_version) },
  {
    label: 'Desired',
    width: '88px',
    render: (row) => formatVersion(row.status === 'retiring' ? null : row.desired_version),
  },
  { label: 'Since', width: '168px', render: (row) => <Time at={row.pending_since} /> },
  { label: 'Reason', width: '24%', isWide: true, render: (row) => <UserText text={row.reason} /> },
];

export function NodeZones({ node }: { node: FleetNode }): ReactNode {
  const { rejected, behind = [], behind_count = 0, next_cursor = null } = node;
  const [cursor] = useUrlState('cursor');
  const since = new Map(behind.map((zone) => [zone.zone_id, zone.pending_since]));
  const rejectedIds = new Set(rejected.map(({ zone_id }) => zone_id));
  const rejectedRows = rejected.map(
    ({ version, serving_version, ...rejection }): Row => ({
      ...rejection,
      status: 'rejecting',
      applied_version: serving_version,
      desired_version: version,
      pending_since: since.get(rejection.zone_id) ?? null,
    }),
  );
  // They say why it is behind, so they come first.
  const first = cursor === '' ? rejectedRows : [];
  const others = behind.filter(({ zone_id }) => !rejectedIds.has(zone_id));
  // It can also hold a zone that the control plane has forgotten.
  const total = behind_count + rejected.filter(({ zone }) => zone === null).length;
  return (
    <Section
      title="Zones that it lacks or rejects"
      control={total > 0 && <Aside>{count(total, 'zone')}</Aside>}
    >
      {total > 0 ? (
        <PlainTable
          label="Zones"
          columns={COLUMNS}
          rows={[...first, ...others]}
          keyOf={(row) => row.zone_id}
        />
      ) : (
        <Aside>None.</Aside>
      )}
      <Pager next={next_cursor} />
    </Section>
  );
}

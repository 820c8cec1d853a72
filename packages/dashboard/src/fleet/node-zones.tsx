import { type FleetNode, LIMITS } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { type Status, StatusPill } from '../nodes/status.tsx';
import { zonePath } from '../paths.ts';
import { formatVersion } from '../ui/format.ts';
import { Aside, Section } from '../ui/section.tsx';
import type { Column } from '../ui/table.tsx';
import { PlainTable } from '../ui/table.tsx';
import { UserText } from '../ui/user-text.tsx';
import { orgColumn, ZoneLink } from '../ui/zone-name.tsx';

interface Row {
  zone_id: string;
  zone: string | null;
  org: string | null;
  status: Status;
  applied_version: number | null;
  desired_version: number;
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
  orgColumn('16%'),
  { label: 'Status', width: '132px', render: ({ status }) => <StatusPill status={status} /> },
  { label: 'Applied', width: '88px', render: (row) => formatVersion(row.applied_version) },
  {
    label: 'Desired',
    width: '88px',
    render: (row) => formatVersion(row.status === 'retiring' ? null : row.desired_version),
  },
  { label: 'Reason', width: '28%', isWide: true, render: (row) => <UserText text={row.reason} /> },
];

export function NodeZones({ node: { rejected, behind = [] } }: { node: FleetNode }): ReactNode {
  const rejectedIds = new Set(rejected.map(({ zone_id }) => zone_id));
  // The version that it rejected may have been followed by others.
  const desiredVersions = new Map(behind.map((zone) => [zone.zone_id, zone.desired_version]));
  const rows: Row[] = [
    ...rejected.map(
      ({ version, serving_version, ...rejection }): Row => ({
        ...rejection,
        status: 'rejecting',
        applied_version: serving_version,
        desired_version: desiredVersions.get(rejection.zone_id) ?? version,
      }),
    ),
    ...behind.filter(({ zone_id }) => !rejectedIds.has(zone_id)),
  ];
  return (
    <Section title="Zones that it lacks or rejects">
      {rows.length > 0 ? (
        <PlainTable label="Zones" columns={COLUMNS} rows={rows} keyOf={(row) => row.zone_id} />
      ) : (
        <Aside>None.</Aside>
      )}
      {behind.length === LIMITS.zonesBehindListed && (
        <Aside>It may lack more: only the first {behind.length} are listed.</Aside>
      )}
    </Section>
  );
}

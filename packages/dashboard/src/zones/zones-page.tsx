import { Checkbox, Text } from '@mantine/core';
import { count, printable, type Zone } from '@tidemark/contracts';
import { CircleHelp, Globe, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Pill, STATUS_STYLES, type StatusStyle } from '../nodes/status.tsx';
import { type OrgScope, zonePath } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { DialogButton } from '../ui/dialog-button.tsx';
import { formatNumber, formatVersion } from '../ui/format.ts';
import { PagedTable, usePages } from '../ui/paging.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { Notice } from '../ui/states.tsx';
import type { Column } from '../ui/table.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { useUrlState } from '../ui/use-url-state.ts';
import { orgColumn, ZoneLink } from '../ui/zone-name.tsx';
import { CreateZoneDialog } from './zone-dialogs.tsx';

const ZONES_PER_PAGE = 50;

const PROGRESS_STYLES: Record<string, StatusStyle> = {
  propagated: { ...STATUS_STYLES.converged, label: 'Propagated' },
  pending: STATUS_STYLES.pending,
  stuck: { ...STATUS_STYLES.lagging, label: 'Stuck' },
  unserved: { ...STATUS_STYLES.lagging, label: 'No pools' },
};
const UNKNOWN: StatusStyle = { label: 'Unknown', tone: 'neutral', icon: CircleHelp };

const NAME: Column<Zone> = {
  label: 'Zone',
  isWide: true,
  render: ({ name, org = '' }) => <ZoneLink name={name} href={zonePath({ org, zone: name })} />,
};
const DETAILS: Column<Zone>[] = [
  {
    label: 'Propagation',
    width: '140px',
    render: ({ propagation }) => (
      <div title={propagation?.why ?? undefined}>
        <Pill {...(PROGRESS_STYLES[propagation?.state ?? ''] ?? UNKNOWN)} />
        {propagation?.state === 'propagated' && propagation.why && (
          <Text size="xs" c="dimmed">
            {propagation.why}
          </Text>
        )}
      </div>
    ),
  },
  {
    label: 'Version',
    width: '88px',
    render: (zone) => formatVersion(zone.propagation?.version ?? zone.version),
  },
  {
    label: 'Records',
    width: '88px',
    render: ({ kind, record_count }) =>
      kind === 'files' ? count(record_count, 'file') : formatNumber(record_count),
  },
  { label: 'Pools', width: '14%', render: (zone) => <Tags names={zone.pools} /> },
  { label: 'Last change', width: '184px', render: (zone) => <Time at={zone.updated_at} /> },
];

export function ZonesPage({ org }: OrgScope): ReactNode {
  const { mayCreateZones } = useSession();
  const [typed, setTyped] = useUrlState('search');
  const search = typed.trim();
  const [stuckText, setStuck] = useUrlState('stuck');
  const stuck = stuckText === 'true';
  const query = { search, stuck, unserved: true, limit: ZONES_PER_PAGE, propagation: true };
  const pages = usePages(
    org ? 'listZones' : 'listAllZones',
    { params: { org: org ?? '' }, query },
    search !== '',
  );
  return (
    <>
      <PageHeading
        title="Zones"
        subject={org}
        description={`The domains and bundles of ${org ?? 'every organisation'}.`}
      >
        <Checkbox
          label="Not propagated"
          checked={stuck}
          onChange={() => setStuck(stuck ? '' : 'true')}
        />
        <SearchBox label="Search zones" value={typed} onChange={setTyped} />
        {mayCreateZones && org && (
          <DialogButton label="Create a zone">
            {(close) => <CreateZoneDialog org={org} onClose={close} />}
          </DialogButton>
        )}
      </PageHeading>
      <PagedTable
        label="Zones"
        columns={org ? [NAME, ...DETAILS] : [NAME, orgColumn('14%'), ...DETAILS]}
        pages={pages}
        keyOf={(zone) => zone.zone_id}
        empty={
          stuck ? (
            <Notice icon={SearchX} title="No such zone is on this page" />
          ) : (
            <NoZones search={search} />
          )
        }
      />
    </>
  );
}

function NoZones({ search }: { search: string }): ReactNode {
  return search === '' ? (
    <Notice icon={Globe} title="There are no zones yet">
      Create one on an organisation’s page, or with{' '}
      <code>tidemark ctl zones create example.com</code>.
    </Notice>
  ) : (
    <Notice icon={SearchX} title="No zone matches">
      No zone’s name contains “{printable(search)}”.
    </Notice>
  );
}

import { Anchor } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { printable, type Zone } from '@tidemark/contracts';
import { Globe, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { zonePath } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { formatNumber, formatVersion } from '../ui/format.ts';
import { PagedTable } from '../ui/paged-table.tsx';
import { usePages } from '../ui/paging.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { Notice } from '../ui/states.tsx';
import type { Column } from '../ui/table.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { useUrlState } from '../ui/use-url-state.ts';

const ZONES_PER_PAGE = 50;
const TYPING_PAUSE_MS = 150;

function columnsFor(org: string): Column<Zone>[] {
  return [
    {
      label: 'Zone',
      isWide: true,
      render: ({ name }) => (
        <Anchor component={Link} href={zonePath({ org, zone: name })} inherit>
          {name}
        </Anchor>
      ),
    },
    { label: 'Version', width: '10%', render: (zone) => formatVersion(zone.version) },
    { label: 'Last change', width: '168px', render: (zone) => <Time at={zone.updated_at} /> },
    { label: 'Records', width: '10%', render: (zone) => formatNumber(zone.record_count) },
    { label: 'WAF level', width: '11%', render: (zone) => zone.settings.waf_level },
    { label: 'Pools', width: '20%', render: (zone) => <Tags names={zone.pools} /> },
  ];
}

export function ZonesPage({ org }: { org: string }): ReactNode {
  const { client, identity } = useSession();
  const [typed, setTyped] = useUrlState('search');
  const [search] = useDebouncedValue(typed.trim(), TYPING_PAUSE_MS);
  const pages = usePages(['zones', org, search], (cursor, signal) => {
    const query = { cursor, search, limit: ZONES_PER_PAGE };
    return client.call('listZones', { params: { org }, query, signal });
  });

  const description = (
    <>
      Domains of the organisation <b>{printable(org)}</b>.{' '}
      {identity.role === 'operator' && (
        <Anchor component={Link} href="/orgs" inherit underline="always">
          Switch organisation
        </Anchor>
      )}
    </>
  );
  return (
    <>
      <PageHeading title="Zones" subject={org} description={description}>
        <SearchBox label="Search zones" value={typed} onChange={setTyped} />
      </PageHeading>
      <PagedTable
        label="Zones"
        columns={columnsFor(org)}
        pages={pages}
        keyOf={(zone) => zone.zone_id}
        empty={<NoZones org={org} search={search} />}
      />
    </>
  );
}

function NoZones({ org, search }: { org: string; search: string }): ReactNode {
  return search === '' ? (
    <Notice icon={Globe} title="There are no zones yet">
      <p>
        Create one with <code>tidemark ctl zones create example.com --org {org}</code>.
      </p>
    </Notice>
  ) : (
    <Notice icon={SearchX} title="No zone matches">
      <p>No zone’s name contains “{printable(search)}”.</p>
    </Notice>
  );
}

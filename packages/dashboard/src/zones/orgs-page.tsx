import type { Org } from '@tidemark/contracts';
import { Building2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { PageHeading } from '../shell/layout.tsx';
import { PagedTable, usePages } from '../ui/paging.tsx';
import { Notice } from '../ui/states.tsx';
import type { Column } from '../ui/table.tsx';
import { Time } from '../ui/time.tsx';
import { OrgLink } from '../ui/zone-name.tsx';

const COLUMNS: Column<Org>[] = [
  {
    label: 'Organisation',
    isWide: true,
    render: ({ name }) => <OrgLink org={name} />,
  },
  { label: 'Created', width: '168px', render: (org) => <Time at={org.created_at} /> },
];

export function OrgsPage(): ReactNode {
  const pages = usePages('listOrgs', {});
  return (
    <>
      <PageHeading title="Organisations" description="Pick one to see its zones." />
      <PagedTable
        label="Organisations"
        columns={COLUMNS}
        pages={pages}
        keyOf={(org) => org.id}
        empty={
          <Notice icon={Building2} title="There are no organisations yet">
            Create one with <code>tidemark ctl orgs create</code>.
          </Notice>
        }
      />
    </>
  );
}

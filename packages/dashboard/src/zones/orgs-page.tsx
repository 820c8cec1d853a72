import { Anchor } from '@mantine/core';
import type { Org } from '@tidemark/contracts';
import { Building2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import { orgPath } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { PagedTable } from '../ui/paged-table.tsx';
import { usePages } from '../ui/paging.tsx';
import { Notice } from '../ui/states.tsx';
import type { Column } from '../ui/table.tsx';
import { Time } from '../ui/time.tsx';

const COLUMNS: Column<Org>[] = [
  {
    label: 'Organisation',
    isWide: true,
    render: ({ name }) => (
      <Anchor component={Link} href={orgPath(name)} inherit>
        {name}
      </Anchor>
    ),
  },
  { label: 'Created', width: '168px', render: (org) => <Time at={org.created_at} /> },
];

export function OrgsPage({ skipIfOnlyOne }: { skipIfOnlyOne?: boolean }): ReactNode {
  const { client } = useSession();
  const pages = usePages(['orgs'], (cursor, signal) =>
    client.call('listOrgs', { query: { cursor }, signal }),
  );
  const [first, second] = pages.query.data?.items ?? [];
  if (skipIfOnlyOne && pages.trail.length === 0 && first && !second) {
    return <Redirect to={orgPath(first.name)} replace />;
  }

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
            <p>
              Create one with <code>tidemark ctl orgs create</code>.
            </p>
          </Notice>
        }
      />
    </>
  );
}

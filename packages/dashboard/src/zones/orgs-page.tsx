import { describeRights } from '@tidemark/client';
import type { Org } from '@tidemark/contracts';
import { Building2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Pill } from '../nodes/status.tsx';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { OrgDialog } from '../team/org-dialog.tsx';
import { WARNING } from '../ui/accent.ts';
import { actionColumn } from '../ui/action-column.tsx';
import { PagedTable, usePages } from '../ui/paging.tsx';
import { Notice } from '../ui/states.tsx';
import type { Column } from '../ui/table.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { OrgLink } from '../ui/zone-name.tsx';

const COLUMNS: Column<Org>[] = [
  {
    label: 'Organisation',
    isWide: true,
    render: ({ name }) => <OrgLink org={name} />,
  },
  { label: 'Pools', width: '26%', render: ({ pools }) => (pools ? <Tags names={pools} /> : 'any') },
  {
    label: 'May',
    width: '26%',
    render: (org) =>
      org.suspended ? <Pill {...WARNING} label="Suspended" /> : describeRights(org),
  },
  { label: 'Created', width: '168px', render: (org) => <Time at={org.created_at} /> },
];

export function OrgsPage(): ReactNode {
  const pages = usePages('listOrgs', {});
  const { isOperator } = useSession();
  const [editing, setEditing] = useState<Org | null>(null);
  return (
    <>
      <PageHeading title="Organisations" description="Pick one to see its zones." />
      <PagedTable
        label="Organisations"
        columns={
          isOperator
            ? [...COLUMNS, actionColumn<Org>('Edit', ({ name }) => name, setEditing)]
            : COLUMNS
        }
        pages={pages}
        keyOf={(org) => org.id}
        empty={
          <Notice icon={Building2} title="There are no organisations yet">
            Create one with <code>tidemark ctl orgs create</code>.
          </Notice>
        }
      />
      {editing && <OrgDialog org={editing} onClose={() => setEditing(null)} />}
    </>
  );
}

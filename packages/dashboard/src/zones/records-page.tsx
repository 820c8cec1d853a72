import type { RecordSet } from '@tidemark/contracts';
import { List } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { PagedTable } from '../ui/paged-table.tsx';
import { usePages } from '../ui/paging.tsx';
import { Notice } from '../ui/states.tsx';
import type { Column } from '../ui/table.tsx';
import { Tags } from '../ui/tags.tsx';
import { UserText } from '../ui/user-text.tsx';

const COLUMNS: Column<RecordSet>[] = [
  { label: 'Name', width: '25%', isWide: true, render: (set) => set.name },
  { label: 'Type', width: '104px', render: (set) => <Tags names={[set.type]} /> },
  { label: 'TTL', width: '104px', render: (set) => `${set.ttl} s` },
  {
    label: 'Content',
    isWide: true,
    render: (set) =>
      set.content.map((value) => (
        <p key={value}>
          <code>
            <UserText text={value} />
          </code>
        </p>
      )),
  },
];

export function RecordsPage({ org, zone }: ZoneRef): ReactNode {
  const { client } = useSession();
  const pages = usePages(['records', org, zone], (cursor, signal) =>
    client.call('listRecords', { params: { org, zone }, query: { cursor }, signal }),
  );
  return (
    <>
      <PageHeading
        title="Records"
        subject={zone}
        description="The DNS records of the desired version."
      />
      <PagedTable
        label="Records"
        columns={COLUMNS}
        pages={pages}
        keyOf={(set) => `${set.name} ${set.type}`}
        empty={
          <Notice icon={List} title="This zone has no records">
            <p>
              Add one with <code>tidemark ctl records set</code>.
            </p>
          </Notice>
        }
      />
    </>
  );
}

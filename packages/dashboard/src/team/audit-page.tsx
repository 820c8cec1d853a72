import { NativeSelect } from '@mantine/core';
import { AUDIT_FILTERS, type AuditEntry } from '@tidemark/contracts';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OrgScope } from '../paths.ts';
import { PageHeading } from '../shell/layout.tsx';
import { NONE } from '../ui/format.ts';
import { PagedTable, usePages } from '../ui/paging.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { Notice } from '../ui/states.tsx';
import type { Column } from '../ui/table.tsx';
import { Time } from '../ui/time.tsx';
import { useUrlState } from '../ui/use-url-state.ts';
import { UserText } from '../ui/user-text.tsx';
import { DomainName, orgColumn } from '../ui/zone-name.tsx';

const ENTRIES_PER_PAGE = 50;
const ACTIONS = [{ value: '', label: 'Any action' }, ...AUDIT_FILTERS];

const FACTS: Column<AuditEntry>[] = [
  { label: 'Time', width: '172px', isWide: true, render: ({ at }) => <Time at={at} /> },
  { label: 'Actor', width: '11%', render: ({ actor }) => <UserText text={actor} /> },
  { label: 'Action', width: '16%', isLong: true, render: ({ action }) => action },
  {
    label: 'Subject',
    width: '16%',
    isLong: true,
    render: ({ subject }) => <DomainName name={subject} />,
  },
];
const DETAIL: Column<AuditEntry> = {
  label: 'Detail',
  isWide: true,
  render: ({ detail }) => <UserText text={detail || NONE} />,
};

export function AuditPage({ org }: OrgScope): ReactNode {
  const [action, setAction] = useUrlState('action');
  const [actor, setActor] = useUrlState('actor');
  const [subject, setSubject] = useUrlState('subject');
  const query = {
    limit: ENTRIES_PER_PAGE,
    action: action || undefined,
    actor: actor.trim() || undefined,
    subject: subject.trim() || undefined,
  };
  const options = { params: { org: org ?? '' }, query };
  const pages = usePages(org ? 'listOrgAudit' : 'listAudit', options, actor + subject !== '');
  return (
    <>
      <PageHeading title="Audit log" subject={org} description="Who changed what, newest first.">
        <NativeSelect
          aria-label="Action"
          data={ACTIONS}
          value={action}
          onChange={(event) => setAction(event.currentTarget.value)}
        />
        <SearchBox label="Actor’s name" value={actor} onChange={setActor} />
        <SearchBox label="Subject’s name" value={subject} onChange={setSubject} />
      </PageHeading>
      <PagedTable
        label="Audit log"
        columns={org ? [...FACTS, DETAIL] : [...FACTS, orgColumn('12%'), DETAIL]}
        pages={pages}
        keyOf={({ id }) => id}
        empty={
          <Notice icon={ScrollText} title="No entry matches">
            The filters take whole names.
          </Notice>
        }
      />
    </>
  );
}

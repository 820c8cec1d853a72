import { Button, Group, Stack } from '@mantine/core';
import { printable, type RecordSet } from '@tidemark/contracts';
import { List, Plus, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ChangeDialog } from '../changes/change-dialog.tsx';
import type { ZoneRef } from '../paths.ts';
import { type Session, useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { SmallButton } from '../ui/controls.tsx';
import { DialogButton } from '../ui/dialog-button.tsx';
import { PagedTable, usePages } from '../ui/paging.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { Notice } from '../ui/states.tsx';
import type { Column } from '../ui/table.tsx';
import { Tags } from '../ui/tags.tsx';
import classes from '../ui/ui.module.css';
import { useUrlState } from '../ui/use-url-state.ts';
import { spellDomain, UserLine } from '../ui/user-text.tsx';
import { DomainName } from '../ui/zone-name.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { RecordDialog } from './record-dialog.tsx';

type Action = { kind: 'add' } | { kind: 'edit' | 'delete'; set: RecordSet };

const COLUMNS: Column<RecordSet>[] = [
  { label: 'Name', width: '22%', isWide: true, render: (set) => <DomainName name={set.name} /> },
  { label: 'Type', width: '96px', render: (set) => <Tags names={[set.type]} /> },
  { label: 'TTL', width: '96px', render: (set) => `${set.ttl} s` },
  {
    label: 'Content',
    isWide: true,
    render: (set) => (
      <Stack component="ul" align="start" gap={4}>
        {set.content.map((value) => (
          <li key={value} className={classes.chip}>
            <code>
              <UserLine text={value} />
            </code>
          </li>
        ))}
      </Stack>
    ),
  },
];

function actionsColumn(
  mayChange: Session['mayChangeSet'],
  onAction: (action: Action) => void,
): Column<RecordSet> {
  return {
    label: 'Actions',
    width: '160px',
    isWide: true,
    render: (set) =>
      mayChange(set) && (
        <Group gap={6}>
          <SmallButton
            aria-label={`Edit ${set.name}/${set.type}`}
            onClick={() => onAction({ kind: 'edit', set })}
          >
            Edit
          </SmallButton>
          <SmallButton
            aria-label={`Delete ${set.name}/${set.type}`}
            onClick={() => onAction({ kind: 'delete', set })}
          >
            Delete
          </SmallButton>
        </Group>
      ),
  };
}

export function RecordsPage({ org, zone }: ZoneRef): ReactNode {
  const { mayWrite, mayConfigure, mayChangeSet } = useSession();
  const [action, setAction] = useState<Action | null>(null);
  const [search, setSearch] = useUrlState('search');
  const pages = usePages(
    'listRecords',
    { params: { org, zone }, query: { find: search } },
    search !== '',
  );
  return (
    <>
      <PageHeading title="Records" description="The DNS records of the desired version.">
        <SearchBox label="Name or content" value={search} onChange={setSearch} />
        {mayConfigure && (
          <DialogButton label="Import a zone file" variant="default">
            {(close) => <ImportDialog org={org} zone={zone} onClose={close} />}
          </DialogButton>
        )}
        {mayWrite && (
          <Button leftSection={<Plus size={16} />} onClick={() => setAction({ kind: 'add' })}>
            Add a record
          </Button>
        )}
      </PageHeading>
      <PagedTable
        label="Records"
        columns={mayWrite ? [...COLUMNS, actionsColumn(mayChangeSet, setAction)] : COLUMNS}
        pages={pages}
        keyOf={(set) => `${set.name} ${set.type}`}
        empty={<NoRecords search={search} />}
      />
      {action && (
        <ActionDialog org={org} zone={zone} action={action} onClose={() => setAction(null)} />
      )}
    </>
  );
}

function ActionDialog({
  action,
  ...dialog
}: ZoneRef & { action: Action; onClose(): void }): ReactNode {
  if (action.kind === 'add') return <RecordDialog {...dialog} />;
  if (action.kind === 'edit') return <RecordDialog {...dialog} set={action.set} />;
  const { name, type } = action.set;
  return (
    <ChangeDialog
      {...dialog}
      title={`Delete ${spellDomain(name)}/${type}?`}
      verb="Delete"
      plan={() => ({ changes: [{ op: 'delete', name, type }] })}
    />
  );
}

function NoRecords({ search }: { search: string }): ReactNode {
  return search === '' ? (
    <Notice icon={List} title="This zone has no records">
      Import a zone file, or add them one by one.
    </Notice>
  ) : (
    <Notice icon={SearchX} title="No record matches">
      No record’s name or value contains “{printable(search)}”.
    </Notice>
  );
}

import { printable, type Token } from '@tidemark/contracts';
import { KeyRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { SendDialog } from '../changes/send-dialog.tsx';
import { Pill } from '../nodes/status.tsx';
import type { OrgScope } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { FAILURE } from '../ui/accent.ts';
import { actionColumn } from '../ui/action-column.tsx';
import { DialogButton } from '../ui/dialog-button.tsx';
import { PagedTable, usePages } from '../ui/paging.tsx';
import { Notice } from '../ui/states.tsx';
import type { Column } from '../ui/table.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import { TokenDialog } from './token-dialog.tsx';

function limitsOf({ role, org, pool, zones, records }: Token): string[] {
  if (role === 'read' && !org) return ['reading every organisation'];
  return [org, pool && `pool ${pool}`, zones, records].flatMap((limit) => limit ?? []);
}

const COLUMNS: Column<Token>[] = [
  {
    label: 'Token',
    isWide: true,
    render: ({ name, key_id, is_sign_in }) => (
      <>
        <UserText text={name} />
        {is_sign_in && <div>Signed in</div>}
        {key_id && (
          <div>
            Signs as <code>{key_id}</code>
          </div>
        )}
      </>
    ),
  },
  { label: 'Role', width: '96px', render: ({ role }) => role },
  { label: 'Made by', width: '12%', render: ({ created_by }) => <UserText text={created_by} /> },
  {
    label: 'Limited to',
    width: '20%',
    isWide: true,
    render: (token) => <Tags names={limitsOf(token)} />,
  },
  {
    label: 'Expires',
    width: '160px',
    render: ({ expires_at, is_expired }) => (
      <>
        {is_expired && <Pill {...FAILURE} label="Expired" />}
        <div>{expires_at ? <Time at={expires_at} /> : 'never'}</div>
      </>
    ),
  },
  { label: 'Last used', width: '160px', render: ({ last_used_at }) => <Time at={last_used_at} /> },
];

export function TokensPage({ org }: OrgScope): ReactNode {
  const { mayWrite } = useSession();
  const [deleting, setDeleting] = useState<Token | null>(null);
  const pages = usePages(org ? 'listOrgTokens' : 'listTokens', { params: { org: org ?? '' } });
  return (
    <>
      <PageHeading
        title="Tokens"
        subject={org}
        description={`What scripts and people use to reach ${org ?? 'Tidemark'}.`}
      >
        {mayWrite && (
          <DialogButton label="Create a token">
            {(close) => <TokenDialog org={org} onClose={close} />}
          </DialogButton>
        )}
      </PageHeading>
      <PagedTable
        label="Tokens"
        columns={
          mayWrite
            ? [...COLUMNS, actionColumn<Token>('Delete', ({ name }) => name, setDeleting)]
            : COLUMNS
        }
        pages={pages}
        keyOf={({ id }) => id}
        empty={<Notice icon={KeyRound} title="There are no tokens to show" />}
      />
      {deleting && <DeleteDialog token={deleting} onClose={() => setDeleting(null)} />}
    </>
  );
}

function DeleteDialog({ token, onClose }: { token: Token; onClose(): void }): ReactNode {
  const { identity } = useSession();
  const params = { org: token.org_id ?? '', token: token.id };
  return (
    <SendDialog
      title={`Delete the token ${printable(token.name)}?`}
      verb="Delete"
      act="delete the token"
      isDestructive
      perform={(client) => client.call(token.org_id ? 'deleteOrgToken' : 'deleteToken', { params })}
      onClose={onClose}
    >
      <p>
        It stops working at once{token.org_id && ', and so do the tokens that it made'}.{' '}
        {token.id === identity.token_id && <b>You are signed in with it.</b>}
      </p>
    </SendDialog>
  );
}

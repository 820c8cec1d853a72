import type { Token } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { PageHeading } from '../shell/layout.tsx';
import { PagedTable, usePages } from '../ui/paging.tsx';
import type { Column } from '../ui/table.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';

function limitsOf({ org, pool, zones, records }: Token): string[] {
  return [org, pool && `pool ${pool}`, zones, records].flatMap((limit) => limit ?? []);
}

const COLUMNS: Column<Token>[] = [
  {
    label: 'Token',
    isWide: true,
    render: ({ name, key_id }) => (
      <>
        <UserText text={name} />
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
    width: '26%',
    isWide: true,
    render: (token) => <Tags names={limitsOf(token)} />,
  },
  {
    label: 'Expires',
    width: '184px',
    render: ({ expires_at }) => (expires_at ? <Time at={expires_at} /> : 'never'),
  },
  { label: 'Last used', width: '184px', render: ({ last_used_at }) => <Time at={last_used_at} /> },
];

export function TokensPage(): ReactNode {
  const pages = usePages('listTokens', {});
  const description = (
    <>
      Make and delete them with <code>tidemark ctl tokens</code>.
    </>
  );
  return (
    <>
      <PageHeading title="Tokens" description={description} />
      <PagedTable label="Tokens" columns={COLUMNS} pages={pages} keyOf={({ id }) => id} />
    </>
  );
}

import { Button } from '@mantine/core';
import { compareNames, describeServing } from '@tidemark/client';
import type { CertificateNode } from '@tidemark/contracts';
import { count } from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { NodeLink } from '../nodes/node-link.tsx';
import { NodeNames } from '../rollouts/node-names.tsx';
import { Card } from '../ui/panel.tsx';
import type { Column } from '../ui/table.tsx';
import { PlainTable } from '../ui/table.tsx';
import { UserText } from '../ui/user-text.tsx';

const FIRST_ROWS = 20;

const COLUMNS: Column<CertificateNode>[] = [
  { label: 'Node', width: '25%', render: ({ name }) => <NodeLink name={name} /> },
  {
    label: 'Why it is not counted',
    isWide: true,
    render: ({ problem }) => <UserText text={problem ?? ''} />,
  },
];

export function ServingNodes({ nodes }: { nodes: CertificateNode[] | null }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const sorted = (nodes ?? []).toSorted((one, other) => compareNames(one.name, other.name));
  const serving = sorted.filter(({ problem }) => problem === null).map(({ name }) => name);
  const others = sorted.filter(({ problem }) => problem !== null);
  const unsure = others.filter(({ may_serve }) => may_serve).length;
  const rows = isOpen ? others : others.slice(0, FIRST_ROWS);
  return (
    <>
      <Card gap="xs">
        <h2>{describeServing(serving.length, nodes?.length, unsure)}</h2>
        <NodeNames names={serving} isComplete />
      </Card>
      {rows.length > 0 && (
        <PlainTable label="Other nodes" columns={COLUMNS} rows={rows} keyOf={({ name }) => name} />
      )}
      {others.length > rows.length && (
        <Button variant="subtle" onClick={() => setOpen(true)}>
          Show {count(others.length - rows.length, 'more node')}
        </Button>
      )}
    </>
  );
}

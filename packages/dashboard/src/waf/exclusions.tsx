import { describeExclusion, type WafExclusion } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { SmallButton } from '../ui/controls.tsx';
import { Card } from '../ui/panel.tsx';
import { FinePrint, Section } from '../ui/section.tsx';
import type { Column } from '../ui/table.tsx';
import { PlainTable } from '../ui/table.tsx';
import { UserLine } from '../ui/user-text.tsx';

export const EXCLUSIONS_ID = 'exclusions';

const COLUMNS: Column<WafExclusion>[] = [
  { label: 'Rule', width: '120px', render: ({ rule }) => rule },
  { label: 'Path', isWide: true, render: ({ path }) => <Scope text={path} /> },
  { label: 'Field', width: '30%', isWide: true, render: ({ field }) => <Scope text={field} /> },
];

interface ExclusionsProps {
  exclusions: WafExclusion[];
  /** Null for a token that may not write. */
  onRemove: ((exclusion: WafExclusion) => void) | null;
}

export function Exclusions({ exclusions, onRemove }: ExclusionsProps): ReactNode {
  const columns = onRemove ? [...COLUMNS, removeColumn(onRemove)] : COLUMNS;
  return (
    <Section title="Exclusions" id={EXCLUSIONS_ID}>
      {exclusions.length > 0 ? (
        <PlainTable
          label="Exclusions"
          columns={columns}
          rows={exclusions}
          keyOf={describeExclusion}
        />
      ) : (
        <Card>
          <FinePrint>
            This zone has none. An exclusion turns one rule off for a path or a field.
          </FinePrint>
        </Card>
      )}
    </Section>
  );
}

function removeColumn(onRemove: (exclusion: WafExclusion) => void): Column<WafExclusion> {
  return {
    label: 'Action',
    width: '112px',
    isWide: true,
    render: (exclusion) => (
      <SmallButton
        aria-label={`Remove ${describeExclusion(exclusion)}`}
        onClick={() => onRemove(exclusion)}
      >
        Remove
      </SmallButton>
    ),
  };
}

function Scope({ text }: { text: string | undefined }): ReactNode {
  if (text === undefined) return 'any';
  return (
    <code>
      <UserLine text={text} />
    </code>
  );
}

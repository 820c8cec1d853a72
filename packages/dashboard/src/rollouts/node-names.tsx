import { Button, Group, Text } from '@mantine/core';
import { compareNames } from '@tidemark/client';
import { LIMITS } from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { NodeLink } from '../nodes/node-link.tsx';
import { formatNumber } from '../ui/format.ts';
import { Tags } from '../ui/tags.tsx';

const FIRST_NAMES = 12;

interface NodeNamesProps {
  names: string[];
  /** The server has not cut the list short, as it does a rollout's. */
  isComplete?: boolean;
}

export function NodeNames({ names, isComplete }: NodeNamesProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const shown = names.toSorted(compareNames).slice(0, isOpen ? undefined : FIRST_NAMES);
  const hidden = names.length - shown.length;
  if (names.length === 0) return null;
  return (
    <Group gap={4}>
      <Tags names={shown} render={(name) => <NodeLink name={name} />} />
      {hidden > 0 && (
        <Button variant="subtle" size="compact-xs" onClick={() => setOpen(true)}>
          Show {formatNumber(hidden)} more
        </Button>
      )}
      {!isComplete && names.length === LIMITS.namedNodes && (
        <Text size="xs" c="dimmed">
          Only {formatNumber(names.length)} are named.
        </Text>
      )}
    </Group>
  );
}

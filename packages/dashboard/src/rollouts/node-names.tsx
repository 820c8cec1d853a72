import { Group, Text } from '@mantine/core';
import { compareNames } from '@tidemark/client';
import { LIMITS } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { NodeLink } from '../nodes/node-link.tsx';
import { formatNumber } from '../ui/format.ts';
import { Tags } from '../ui/tags.tsx';

interface NodeNamesProps {
  names: string[];
  /** The server has not cut the list short, as it does a rollout's. */
  isComplete?: boolean;
}

export function NodeNames({ names, isComplete }: NodeNamesProps): ReactNode {
  if (names.length === 0) return null;
  return (
    <Group gap={4}>
      <Tags names={names.toSorted(compareNames)} render={(name) => <NodeLink name={name} />} />
      {!isComplete && names.length === LIMITS.namedNodes && (
        <Text size="xs" c="dimmed">
          Only {formatNumber(names.length)} are named.
        </Text>
      )}
    </Group>
  );
}

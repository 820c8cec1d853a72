import { Checkbox, Group } from '@mantine/core';
import type { Pool } from '@tidemark/contracts';
import type { ReactNode } from 'react';

interface PoolsFieldProps {
  pools: Pool[];
  value: string[];
  description?: string;
  onChange(chosen: string[]): void;
}

export function PoolsField({ pools, ...group }: PoolsFieldProps): ReactNode {
  return (
    <Checkbox.Group label="Pools" {...group}>
      <Group mt={6}>
        {pools.map(({ name, nodes }) => (
          <Checkbox key={name} value={name} label={nodes > 0 ? name : `${name} (no node)`} />
        ))}
      </Group>
    </Checkbox.Group>
  );
}

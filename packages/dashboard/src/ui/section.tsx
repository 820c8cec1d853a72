import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Puts its children at both ends of a line, and wraps them when they do not fit. */
export const Spread = Group.withProps({ justify: 'space-between', gap: 'sm' });
export const Aside = Text.withProps({ c: 'dimmed', inherit: true });
export const FinePrint = Text.withProps({ c: 'dimmed', inherit: true, fz: 13, fw: 400 });

interface SectionProps {
  title: string;
  id?: string;
  /** Stands beside the title. */
  control?: ReactNode;
  children: ReactNode;
}

export function Section({ title, id, control, children }: SectionProps): ReactNode {
  return (
    <Stack component="section" id={id} aria-label={title} gap={8} mt={8}>
      <Spread gap={8}>
        <h2>{title}</h2>
        {control}
      </Spread>
      {children}
    </Stack>
  );
}

import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Accent } from './accent.ts';
import { Aside } from './section.tsx';
import classes from './ui.module.css';

interface HeadlineProps {
  accent: Accent;
  title: string;
  children: ReactNode;
}

/** A page's main finding, and the reason for it. */
export function Headline({ accent, title, children }: HeadlineProps): ReactNode {
  return (
    <Group gap={14} wrap="nowrap" data-tone={accent.tone}>
      <accent.icon size={44} className={classes.tile} />
      <div>
        <h2 className={classes.headline} aria-live="polite">
          {title}
        </h2>
        <Aside>{children}</Aside>
      </div>
    </Group>
  );
}

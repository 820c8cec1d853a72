import { Progress } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './nodes.module.css';
import { STATUS_STYLES, type Status } from './status.tsx';

/** The share of nodes in each status. One node in ten thousand still gets a visible part. */
export function StatusBar({ counts }: { counts: [Status, number][] }): ReactNode {
  const total = counts.reduce((sum, [, amount]) => sum + amount, 0);
  const present = counts.filter(([, amount]) => amount > 0);
  return (
    <Progress.Root size={10} className={classes.bar} transitionDuration={200}>
      {present.map(([status, amount]) => (
        <Progress.Section
          key={status}
          value={(amount / total) * 100}
          color="var(--tone)"
          miw={6}
          data-tone={STATUS_STYLES[status].tone}
          aria-label={STATUS_STYLES[status].label}
          title={`${STATUS_STYLES[status].label}: ${amount}`}
        />
      ))}
    </Progress.Root>
  );
}

import type { ReactNode } from 'react';
import type { Accent } from './accent.ts';
import classes from './ui.module.css';

interface HeadlineProps {
  accent: Accent;
  title: string;
  children: ReactNode;
}

/** A page's main finding, and the reason for it. */
export function Headline({ accent, title, children }: HeadlineProps): ReactNode {
  return (
    <div className={classes.headline} data-tone={accent.tone}>
      <accent.icon size={44} />
      <div>
        <h2 aria-live="polite">{title}</h2>
        <p>{children}</p>
      </div>
    </div>
  );
}

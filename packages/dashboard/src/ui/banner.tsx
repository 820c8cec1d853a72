import type { ReactNode } from 'react';
import type { Accent } from './accent.ts';
import classes from './ui.module.css';

interface BannerProps {
  accent: Accent;
  title: string;
  role: 'alert' | 'note';
  children: ReactNode;
}

export function Banner({ accent, title, role, children }: BannerProps): ReactNode {
  return (
    <div className={classes.banner} data-tone={accent.tone} role={role}>
      <accent.icon size={18} />
      <p>
        <b>{title}.</b> {children}
      </p>
    </div>
  );
}

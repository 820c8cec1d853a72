import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Accent } from './accent.ts';
import { WARNING } from './accent.ts';
import classes from './ui.module.css';

interface BannerProps {
  accent?: Accent;
  title: string;
  role?: 'alert' | 'note';
  onDismiss?: () => void;
  children: ReactNode;
}

export function Banner(props: BannerProps): ReactNode {
  const { accent = WARNING, title, role = 'note', onDismiss, children } = props;
  return (
    <div className={classes.banner} data-tone={accent.tone} role={role}>
      <accent.icon size={18} />
      <p>
        <b>{title}.</b> {children}{' '}
        {onDismiss && (
          <Anchor component="button" underline="always" onClick={onDismiss}>
            Dismiss
          </Anchor>
        )}
      </p>
    </div>
  );
}

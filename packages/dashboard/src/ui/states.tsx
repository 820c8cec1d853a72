import { Button, Skeleton, Stack, VisuallyHidden } from '@mantine/core';
import { CircleAlert, Lock, type LucideIcon, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasStatus } from '../session/session.ts';
import { Card, Panel } from './panel.tsx';
import { Aside } from './section.tsx';
import classes from './ui.module.css';
import { UserText } from './user-text.tsx';

interface NoticeProps {
  icon: LucideIcon;
  title: string;
  isAlert?: boolean;
  children?: ReactNode;
}

/** Stands in for content that is empty or cannot be shown. */
export function Notice({ icon: Icon, title, isAlert, children }: NoticeProps): ReactNode {
  return (
    <Panel role={isAlert ? 'alert' : undefined} data-tone={isAlert ? 'bad' : 'neutral'}>
      <Stack className={classes.notice} align="center" gap={8}>
        <Icon size={44} className={classes.tile} />
        <h2>{title}</h2>
        {children && <Aside>{children}</Aside>}
      </Stack>
    </Panel>
  );
}

/** Stands on a line of its own, under a notice's text. */
export const NoticeButton = Button.withProps({
  variant: 'default',
  display: 'flex',
  m: '16px auto 0',
  w: 'fit-content',
});

export function Loading(): ReactNode {
  return (
    <Card role="status" gap="md">
      <VisuallyHidden>Loading</VisuallyHidden>
      <Skeleton height={22} width="35%" />
      <Skeleton height={14} />
      <Skeleton height={14} />
      <Skeleton height={14} width="70%" />
    </Card>
  );
}

function headline(error: Error): { icon: LucideIcon; title: string } {
  if (hasStatus(error, 404)) return { icon: SearchX, title: 'Not found' };
  if (hasStatus(error, 403)) return { icon: Lock, title: 'Your token cannot see this' };
  return { icon: CircleAlert, title: 'This could not be loaded' };
}

export function Failure({ error, onRetry }: { error: Error; onRetry(): unknown }): ReactNode {
  return (
    <Notice {...headline(error)} isAlert>
      <UserText text={error.message} />
      <NoticeButton onClick={() => onRetry()}>Try again</NoticeButton>
    </Notice>
  );
}

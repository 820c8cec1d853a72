import { Button, Skeleton, VisuallyHidden } from '@mantine/core';
import { CircleAlert, Lock, type LucideIcon, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasStatus } from '../session/session.ts';
import { Card, Panel } from './panel.tsx';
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
    <Panel role={isAlert ? 'alert' : undefined}>
      <div className={classes.notice} data-tone={isAlert ? 'bad' : 'neutral'}>
        <Icon size={44} />
        <h2>{title}</h2>
        {children}
      </div>
    </Panel>
  );
}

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
      <p>
        <UserText text={error.message} />
      </p>
      <Button variant="default" onClick={() => onRetry()}>
        Try again
      </Button>
    </Notice>
  );
}

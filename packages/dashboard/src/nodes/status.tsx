import type { FleetStatus, NodeStatus } from '@tidemark/contracts';
import {
  Ban,
  CircleAlert,
  CircleArrowOutUpRight,
  CircleCheck,
  CircleX,
  Clock,
  CloudOff,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Accent } from '../ui/accent.ts';
import classes from './nodes.module.css';

export type Status = NodeStatus | FleetStatus | 'rejecting' | 'faulty';

export interface StatusStyle extends Accent {
  label: string;
}

/** Most urgent first. Each has a word and a shape as well as a colour. */
export const STATUS_STYLES: Record<Status, StatusStyle> = {
  rejecting: { label: 'Rejecting', tone: 'bad', icon: CircleX },
  faulty: { label: 'Faulty', tone: 'bad', icon: CircleAlert },
  lagging: { label: 'Lagging', tone: 'late', icon: TriangleAlert },
  offline: { label: 'Offline', tone: 'bad', icon: CloudOff },
  retiring: { label: 'Retiring', tone: 'leaving', icon: CircleArrowOutUpRight },
  pending: { label: 'Pending', tone: 'busy', icon: Clock },
  converged: { label: 'Converged', tone: 'good', icon: CircleCheck },
  synced: { label: 'Synced', tone: 'good', icon: CircleCheck },
  revoked: { label: 'Revoked', tone: 'neutral', icon: Ban },
};

export function Pill({ label, tone, icon: Icon }: StatusStyle): ReactNode {
  return (
    <span className={classes.pill} data-tone={tone}>
      <Icon size={14} />
      {label}
    </span>
  );
}

export function StatusPill({ status }: { status: Status }): ReactNode {
  return <Pill {...STATUS_STYLES[status]} />;
}

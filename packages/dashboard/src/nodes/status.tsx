import type { FleetStatus, NodeStatus } from '@tidemark/contracts';
import { Ban, CircleArrowOutUpRight, CloudOff, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Accent } from '../ui/accent.ts';
import { FAILURE, FAULT, PENDING, SUCCESS, WARNING } from '../ui/accent.ts';
import classes from './nodes.module.css';

export type Status = NodeStatus | FleetStatus | 'rejecting' | 'faulty' | 'drained';

export interface StatusStyle extends Accent {
  label: string;
}

/** Most urgent first. Each has a word and a shape as well as a colour. */
export const STATUS_STYLES: Record<Status, StatusStyle> = {
  rejecting: { ...FAILURE, label: 'Rejecting' },
  faulty: { ...FAULT, label: 'Faulty' },
  lagging: { ...WARNING, label: 'Lagging' },
  offline: { label: 'Offline', tone: 'bad', icon: CloudOff },
  retiring: { label: 'Retiring', tone: 'leaving', icon: CircleArrowOutUpRight },
  pending: { ...PENDING, label: 'Pending' },
  converged: { ...SUCCESS, label: 'Converged' },
  synced: { ...SUCCESS, label: 'Synced' },
  drained: { label: 'Drained', tone: 'neutral', icon: Wrench },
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

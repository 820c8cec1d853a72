import type { Gate, Rollout, RolloutState } from '@tidemark/contracts';
import {
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CirclePause,
  CirclePlay,
  CircleX,
  Clock,
  TriangleAlert,
} from 'lucide-react';
import type { StatusStyle } from '../nodes/status.tsx';

export const STATE_STYLES: Record<RolloutState, StatusStyle> = {
  running: { label: 'Running', tone: 'busy', icon: CirclePlay },
  paused: { label: 'Paused', tone: 'late', icon: CirclePause },
  completed: { label: 'Completed', tone: 'good', icon: CircleCheck },
  aborted: { label: 'Aborted', tone: 'bad', icon: CircleX },
};

const GATE_STYLES: Record<Gate['result'], StatusStyle> = {
  pending: { label: 'Pending', tone: 'busy', icon: Clock },
  passed: { label: 'Passed', tone: 'good', icon: CircleCheck },
  failed: { label: 'Failed', tone: 'bad', icon: CircleX },
  inconclusive: { label: 'Inconclusive', tone: 'late', icon: TriangleAlert },
  skipped: { label: 'Skipped', tone: 'neutral', icon: CircleMinus },
};

const UNDECIDED: StatusStyle = { label: 'Undecided', tone: 'neutral', icon: CircleDashed };

/** Once a rollout has ended, nothing will decide a pending gate. */
export function gateStyle({ result }: Gate, { ended_at }: Rollout): StatusStyle {
  return result === 'pending' && ended_at !== null ? UNDECIDED : GATE_STYLES[result];
}

import type { Gate, Rollout, RolloutState } from '@tidemark/contracts';
import { CircleDashed, CircleMinus, CirclePause, CirclePlay } from 'lucide-react';
import type { StatusStyle } from '../nodes/status.tsx';
import { FAILURE, PENDING, SUCCESS, WARNING } from '../ui/accent.ts';

export const STATE_STYLES: Record<RolloutState, StatusStyle> = {
  running: { label: 'Running', tone: 'busy', icon: CirclePlay },
  paused: { label: 'Paused', tone: 'late', icon: CirclePause },
  completed: { ...SUCCESS, label: 'Completed' },
  aborted: { ...FAILURE, label: 'Aborted' },
};

const GATE_STYLES: Record<Gate['result'], StatusStyle> = {
  pending: { ...PENDING, label: 'Pending' },
  passed: { ...SUCCESS, label: 'Passed' },
  failed: { ...FAILURE, label: 'Failed' },
  inconclusive: { ...WARNING, label: 'Inconclusive' },
  skipped: { label: 'Skipped', tone: 'neutral', icon: CircleMinus },
};

const UNDECIDED: StatusStyle = { label: 'Undecided', tone: 'neutral', icon: CircleDashed };

/** Once a rollout has ended, nothing will decide a pending gate. */
export function gateStyle({ result }: Gate, { ended_at }: Rollout): StatusStyle {
  return result === 'pending' && ended_at !== null ? UNDECIDED : GATE_STYLES[result];
}

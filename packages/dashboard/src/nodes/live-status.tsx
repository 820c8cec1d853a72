import { Group } from '@mantine/core';
import type { TimingInForce } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import type { Live } from '../live/follow.ts';
import { LiveIndicator } from '../live/live-view.tsx';
import { type Explanation, StatusHelp } from './status-help.tsx';

interface LiveStatusProps {
  live: Live<{ timing: TimingInForce }>;
  explain(timing: TimingInForce): Explanation;
}

/** Whether the page is live and, once the server has given its thresholds, what statuses mean. */
export function LiveStatus({ live, explain }: LiveStatusProps): ReactNode {
  return (
    <Group gap="sm">
      <LiveIndicator live={live} />
      <StatusHelp explanation={live.state === 'live' ? explain(live.value.timing) : null} />
    </Group>
  );
}

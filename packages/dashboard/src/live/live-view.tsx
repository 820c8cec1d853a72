import { Text } from '@mantine/core';
import { Activity, LoaderCircle, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Pill } from '../nodes/status.tsx';
import { Failure, Loading, Notice } from '../ui/states.tsx';
import { UserText } from '../ui/user-text.tsx';
import type { Live } from './follow.ts';

export function LiveIndicator({ live }: { live: Live<unknown> }): ReactNode {
  switch (live.state) {
    case 'connecting':
      return <Pill tone="neutral" icon={LoaderCircle} label="Connecting" />;
    case 'live':
      return <Pill tone="neutral" icon={Activity} label="Live" />;
    case 'lost':
      return <Pill tone="bad" icon={Unplug} label="Reconnecting" />;
    case 'refused':
      return null;
  }
}

interface LiveViewProps<Value> {
  live: Live<Value>;
  children(value: Value): ReactNode;
}

export function LiveView<Value>({ live, children }: LiveViewProps<Value>): ReactNode {
  switch (live.state) {
    case 'connecting':
      return <Loading />;
    case 'live':
      return children(live.value);
    case 'refused':
      return <Failure error={live.error} onRetry={() => location.reload()} />;
    case 'lost':
      return (
        <Notice icon={Unplug} title="Lost contact with the server" isAlert>
          <p>
            The state of the nodes is unknown, so none is shown. This page keeps trying and comes
            back by itself.
          </p>
          <Text size="xs">
            <UserText text={live.error.message} />
          </Text>
        </Notice>
      );
  }
}

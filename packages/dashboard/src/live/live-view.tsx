import { Stack, Text } from '@mantine/core';
import { Activity, LoaderCircle, Unplug } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Pill } from '../nodes/status.tsx';
import { Failure, Loading, Notice } from '../ui/states.tsx';
import { UserText } from '../ui/user-text.tsx';
import { type Live, lastValueOf } from './follow.ts';
import classes from './live.module.css';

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

/** While there is no current value, the last one stays in the layout unseen, so the reader keeps their place. */
export function LiveView<Value>({ live, children }: LiveViewProps<Value>): ReactNode {
  const isLive = live.state === 'live';
  const value = lastValueOf(live);
  const focused = useRef<HTMLElement>(null);
  useEffect(() => {
    // An element loses the focus when it is hidden.
    if (isLive && document.activeElement === document.body)
      focused.current?.focus({ preventScroll: true });
  }, [isLive]);

  if (live.state === 'refused')
    return <Failure error={live.error} onRetry={() => location.reload()} />;
  return (
    <div className={classes.view}>
      {value !== undefined && (
        <Stack
          style={{ visibility: isLive ? undefined : 'hidden' }}
          onFocusCapture={(event) => {
            focused.current = event.target;
          }}
        >
          {children(value)}
        </Stack>
      )}
      {!isLive && (
        <div className={classes.cover}>
          {live.state === 'lost' ? <Lost error={live.error} /> : <Loading />}
        </div>
      )}
    </div>
  );
}

function Lost({ error }: { error: Error }): ReactNode {
  return (
    <Notice icon={Unplug} title="Lost contact with the server" isAlert>
      What was here may be out of date, so it is not shown. This page keeps trying and comes back by
      itself.
      <Text span display="block" size="xs" mt={8}>
        <UserText text={error.message} />
      </Text>
    </Notice>
  );
}

import { useDebouncedValue, useDocumentVisibility } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { signOutIfTokenEnded } from '../session/session.ts';
import { follow, type Live, type Source } from './follow.ts';

const HIDDEN_GRACE_MS = 10_000;

/** Follows `source`, which must keep its identity between renders. */
export function useLive<Value>(source: Source<Value>): Live<Value> {
  const [live, setLive] = useState<Live<Value>>({ state: 'connecting' });
  // A browser has six connections to a server for all its tabs, so hidden ones give theirs back.
  const isHidden = useDocumentVisibility() === 'hidden';
  const [wasHidden] = useDebouncedValue(isHidden, HIDDEN_GRACE_MS);
  const isPaused = isHidden && wasHidden;

  useEffect(() => {
    if (isPaused) return undefined;
    const leaving = new AbortController();
    function report(next: Live<Value>): void {
      if (next.state === 'refused') signOutIfTokenEnded(next.error);
      setLive(next);
    }
    void follow(source, report, leaving.signal);
    return () => {
      leaving.abort();
      setLive({ state: 'connecting' });
    };
  }, [source, isPaused]);

  return live;
}

import { useDebouncedValue, useDocumentVisibility } from '@mantine/hooks';
import type { TidemarkClient } from '@tidemark/client';
import { useCallback, useEffect, useState } from 'react';
import { dropIfEnded, useSession } from '../session/session.ts';
import { follow, type Live, lastValueOf, type Source } from './follow.ts';
import { SleepWatch } from './sleep-watch.ts';

const HIDDEN_GRACE_MS = 10_000;

/** Follows what `watch` yields. `key` names all that it depends on; with a new one, the old value is gone at once. */
export function useLive<Value>(
  key: unknown[],
  watch: (client: TidemarkClient, signal: AbortSignal) => AsyncIterable<Value>,
): Live<Value> {
  const { client, token } = useSession();
  const source = useCallback<Source<Value>>(
    (signal) => watch(client, signal),
    [client, JSON.stringify(key)],
  );
  const [latest, setLatest] = useState<{ source: Source<Value>; live: Live<Value> }>();
  // A browser has six connections to a server for all its tabs, so hidden ones give theirs back.
  const isHidden = useDocumentVisibility() === 'hidden';
  const [wasHidden] = useDebouncedValue(isHidden, HIDDEN_GRACE_MS);
  const isPaused = isHidden && wasHidden;

  useEffect(() => {
    if (isPaused) return undefined;
    let leaving: AbortController;

    function setLive(next: Live<Value>): void {
      setLatest((before) => {
        const placeholder = before?.source === source ? lastValueOf(before.live) : undefined;
        return { source, live: { ...next, placeholder } };
      });
    }
    function start(): void {
      leaving = new AbortController();
      const sleep = new SleepWatch(restart, leaving.signal);
      function report(next: Live<Value>): void {
        // Values that queued up while the device slept are as stale as the one on screen.
        if (sleep.hasOverslept) {
          restart();
          return;
        }
        if (next.state === 'refused') dropIfEnded(token, next.error);
        sleep.record(next.state === 'live');
        setLive(next);
      }
      void follow(source, report, leaving.signal);
    }
    function stop(): void {
      leaving.abort();
      setLive({ state: 'connecting' });
    }
    function restart(): void {
      stop();
      start();
    }

    start();
    return stop;
  }, [source, isPaused, token]);

  return latest?.source === source ? latest.live : { state: 'connecting' };
}

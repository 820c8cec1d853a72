import { useCallback, useEffect, useRef, useState } from 'react';
import { dropIfEnded } from '../session/session.ts';
import { toError } from './follow.ts';

/** Has neither while the first answer is awaited. */
interface Outcome<Value> {
  value?: Value;
  error?: Error;
}

/** Loads once for each `key`, and again only on `reload`. With a new key, the old value is gone at once. */
export function useLoaded<Value>(
  token: string,
  key: unknown[],
  load: (signal: AbortSignal) => Promise<Value>,
): Outcome<Value> & { reload(): Promise<void> } {
  const [latest, setLatest] = useState<Outcome<Value> & { reload: unknown }>();
  const request = useRef<AbortController>(null);
  const reload = useCallback(async (): Promise<void> => {
    request.current?.abort();
    request.current = new AbortController();
    const { signal } = request.current;
    try {
      const value = await load(signal);
      if (!signal.aborted) setLatest({ reload, value });
    } catch (thrown) {
      dropIfEnded(token, thrown);
      if (!signal.aborted) setLatest({ reload, error: toError(thrown) });
    }
  }, [token, JSON.stringify(key)]);
  useEffect(() => {
    void reload();
    return () => request.current?.abort();
  }, [reload]);
  return latest?.reload === reload ? { ...latest, reload } : { reload };
}

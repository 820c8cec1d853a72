import type { AttemptOptions, TidemarkClient } from '@tidemark/client';
import { pause } from '@tidemark/timing';
import { useCallback } from 'react';
import { useSession } from '../session/session.ts';
import type { Live } from './follow.ts';
import { useLive } from './use-live.ts';

const REFRESH_MS = 2000;
const TYPING_PAUSE_MS = 150;
const FIRST_LIMIT_MS = 15_000;
/** Shorter, since the last answer is on screen meanwhile. */
const REFRESH_LIMIT_MS = 6000;

export type Load<Value> = (client: TidemarkClient, attempt: AttemptOptions) => Promise<Value>;

/** Loads again and again. `key` names all that `load` depends on; with a new one, the old value is gone at once. */
export function usePolled<Value>(key: unknown[], load: Load<Value>, isTyped = false): Live<Value> {
  const { client } = useSession();
  const source = useCallback(
    async function* (signal: AbortSignal): AsyncGenerator<Value> {
      if (isTyped) await pause(TYPING_PAUSE_MS, signal);
      for (let timeoutMs = FIRST_LIMIT_MS; !signal.aborted; timeoutMs = REFRESH_LIMIT_MS) {
        // Retries would leave a stale answer on screen while the server is unreachable.
        yield await load(client, { signal, retries: 0, timeoutMs });
        await pause(REFRESH_MS, signal);
      }
    },
    [client, JSON.stringify(key)],
  );
  return useLive(source);
}

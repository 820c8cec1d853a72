import type {
  Answer,
  AttemptOptions,
  CallableRoute,
  CallOptions,
  TidemarkClient,
} from '@tidemark/client';
import { pause } from '@tidemark/timing';
import type { Live } from './follow.ts';
import { useLive } from './use-live.ts';

const REFRESH_MS = 2000;
const TYPING_PAUSE_MS = 150;
const FIRST_LIMIT_MS = 15_000;
/** Shorter, since the last answer is on screen meanwhile. */
const REFRESH_LIMIT_MS = 6000;

type Load<Value> = (client: TidemarkClient, attempt: AttemptOptions) => Promise<Value>;

/** Loads again and again. `key` names all that `load` depends on. */
export function usePolled<Value>(key: unknown[], load: Load<Value>, isTyped = false): Live<Value> {
  return useLive(key, async function* (client, signal): AsyncGenerator<Value> {
    if (isTyped) await pause(TYPING_PAUSE_MS, signal);
    for (let timeoutMs = FIRST_LIMIT_MS; !signal.aborted; timeoutMs = REFRESH_LIMIT_MS) {
      // Retries would leave a stale answer on screen while the server is unreachable.
      yield await load(client, { signal, retries: 0, timeoutMs });
      await pause(REFRESH_MS, signal);
    }
  });
}

/** Polls one route. Its name and options are the key, so none can be forgotten. */
export function useAnswer<Name extends CallableRoute>(
  name: Name,
  options: CallOptions<Name>,
  isTyped = false,
): Live<Answer<Name>> {
  return usePolled(
    [name, options],
    (client, attempt) => client.call(name, { ...options, ...attempt }),
    isTyped,
  );
}

import { TidemarkError } from '@tidemark/client';
import { pause } from '@tidemark/timing';

const RECONNECT_MS = 1000;

/** Only `live` has a value. The last one is kept as `placeholder`, which holds its place unseen. */
export type Live<Value> =
  | { state: 'live'; value: Value }
  | { state: 'connecting'; placeholder?: Value }
  | { state: 'lost'; error: Error; placeholder?: Value }
  | { state: 'refused'; error: Error };

export function lastValueOf<Value>(live: Live<Value>): Value | undefined {
  if (live.state === 'refused') return undefined;
  return live.state === 'live' ? live.value : live.placeholder;
}

/** Yields fresh values, and throws as soon as it cannot. */
export type Source<Value> = (signal: AbortSignal) => AsyncIterable<Value>;

export function toError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/** Tidemark itself refused. Anything else, such as a proxy's error page, may be temporary. */
export function isRefusal(error: Error): boolean {
  return error instanceof TidemarkError && !error.transient && error.code !== 'unexpected_answer';
}

/** Reports each value and each loss, and connects again until it is refused or aborted. */
export async function follow<Value>(
  source: Source<Value>,
  report: (live: Live<Value>) => void,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    try {
      for await (const value of source(signal)) {
        if (signal.aborted) return;
        report({ state: 'live', value });
      }
    } catch (thrown) {
      if (signal.aborted) return;
      const error = toError(thrown);
      if (isRefusal(error)) return report({ state: 'refused', error });
      report({ state: 'lost', error });
      const retryAfterMs = error instanceof TidemarkError ? error.retryAfterMs : null;
      await pause((retryAfterMs ?? RECONNECT_MS) + Math.random() * RECONNECT_MS, signal);
    }
  }
}

import { type StatusEvent, type SubscribeOptions, subscribe } from '@tidemark/events';
import { expect, onTestFinished } from 'vitest';
import { eventually } from '../support/processes.ts';

/** Resolves once events flow. The subscription ends with the test, if not before. */
export async function startSubscriber(options: Partial<SubscribeOptions> & { url: string }) {
  const events: StatusEvent[] = [];
  const errors: string[] = [];
  const stopping = new AbortController();
  let ended: Promise<void>;
  await new Promise<void>((onReady, onFailure) => {
    ended = subscribe({
      ...options,
      signal: stopping.signal,
      onReady,
      onError: (error) => errors.push(error.code),
      async onEvent(event) {
        await options.onEvent?.(event);
        events.push(event);
      },
    });
    ended.catch(onFailure);
  });
  function stop() {
    stopping.abort();
    return ended;
  }
  onTestFinished(stop);

  const seen = (fields: object) =>
    eventually(() => expect(events).toContainEqual(expect.objectContaining(fields)));
  return { events, errors, seen, stop };
}

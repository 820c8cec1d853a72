import { backoffMs, pause } from '@tidemark/timing';
import type { JsMsg, NatsConnection } from 'nats';
import { decodeEvent, type StatusEvent } from './decode.ts';
import { SubscriptionError } from './error.ts';
import { ACK_WAIT_MS } from './position.ts';

const STILL_WORKING_MS = ACK_WAIT_MS / 5;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 30_000;

export interface Handlers {
  onEvent: (event: StatusEvent) => unknown;
  onError: (error: SubscriptionError) => void;
}

/** Hands one message to the handler until that succeeds. False if the signal aborted first. */
export async function deliver(
  connection: NatsConnection,
  message: JsMsg,
  handlers: Handlers,
  signal: AbortSignal,
): Promise<boolean> {
  let event: StatusEvent;
  try {
    event = decodeEvent(message.subject, message.string());
  } catch (error) {
    // Skip an unreadable event: retrying it would block every later event for ever.
    const what = `Skipped message ${message.seq} on ${message.subject}`;
    handlers.onError(new SubscriptionError('unreadable_event', what, error));
    return true;
  }

  const keepAlive = setInterval(() => {
    if (!connection.isClosed()) message.working();
  }, STILL_WORKING_MS);
  try {
    for (let failures = 1; !signal.aborted; failures++) {
      try {
        await handlers.onEvent(event);
        return true;
      } catch (error) {
        const what = `The handler failed on event ${event.id}`;
        handlers.onError(new SubscriptionError('handler_failed', what, error));
        await pause(backoffMs(failures, FIRST_RETRY_MS, LONGEST_RETRY_MS), signal);
      }
    }
    return false;
  } finally {
    clearInterval(keepAlive);
  }
}

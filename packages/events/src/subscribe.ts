import { checkServerIdentity } from 'node:tls';
import { natsOptions, printable, STATUS_STREAM } from '@tidemark/contracts';
import { backoffMs, pause } from '@tidemark/timing';
import { type ConnectionOptions, connect, ErrorCode, type NatsConnection, NatsError } from 'nats';
import type { StatusEvent } from './decode.ts';
import { deliver, type Handlers } from './deliver.ts';
import { messageOf, SubscriptionError } from './error.ts';
import { Position } from './position.ts';

const FIRST_RECONNECT_MS = 250;
const LONGEST_RECONNECT_MS = 2000;
const REFUSALS: string[] = [ErrorCode.AuthorizationViolation, ErrorCode.PermissionsViolation];

// The client's own reconnection would resume a consumer on a store that may have been wiped.
const CONNECTION = { reconnect: false, timeout: 5000, pingInterval: 5000, maxPingOut: 3 };
const PULL = {
  max_messages: 1,
  expires: 10_000,
  idle_heartbeat: 2000,
  abort_on_missing_resource: true,
};

export interface SubscribeOptions {
  /** `nats://user:password@host:port`, or `tls://…`. Several hosts are separated by commas. */
  url: string;
  /**
   * Makes the subscription durable: NATS remembers how far this name has come. A new name starts
   * at the oldest event that the stream keeps.
   */
  name?: string;
  /** Without a name: start at the oldest event instead of the next one. */
  fromStart?: boolean;
  /** The event is acknowledged once this has returned. If it throws, it gets the event again. */
  onEvent: (event: StatusEvent) => unknown;
  /** Called for each problem that the subscription survives. Default: logs to standard error. */
  onError?: (error: SubscriptionError) => void;
  /** Called each time events can flow: at the start, and after every outage. */
  onReady?: () => void;
  signal?: AbortSignal;
}

/**
 * Hands every status event to `onEvent`, one at a time, in order and at least once, through
 * outages. Resolves once the signal has aborted and the event under way is done. Rejects with a
 * `SubscriptionError` when trying again cannot help.
 */
export async function subscribe(options: SubscribeOptions): Promise<void> {
  const { onEvent, onError = logError, signal = new AbortController().signal } = options;
  const server = readUrl(options.url);
  const position = new Position(options.name, options.fromStart ?? false);
  let failures = 0;

  function onReady(): void {
    failures = 0;
    options.onReady?.();
  }

  while (!signal.aborted) {
    let connection: NatsConnection | undefined;
    try {
      connection = await connect({ ...server, ...CONNECTION, name: position.consumerName });
      await position.ensure(connection);
      await follow(connection, position, { onEvent, onError, onReady }, signal);
      await position.release(connection);
    } catch (error) {
      if (error instanceof SubscriptionError) throw error;
      const where = `NATS at ${server.servers}`;
      if (error instanceof NatsError && REFUSALS.includes(error.code)) {
        throw new SubscriptionError('refused', `${where} refused the subscriber`, error);
      }
      if (failures++ === 0 && !signal.aborted) {
        onError(new SubscriptionError('unavailable', `Cannot read events from ${where}`, error));
      }
    } finally {
      await connection?.close();
    }
    await pause(backoffMs(failures + 1, FIRST_RECONNECT_MS, LONGEST_RECONNECT_MS), signal);
  }
}

/** Returns when the signal aborts. Throws when the connection or the consumer is lost. */
async function follow(
  connection: NatsConnection,
  position: Position,
  handlers: Handlers & { onReady: () => void },
  signal: AbortSignal,
): Promise<void> {
  const consumer = await connection.jetstream().consumers.get(STATUS_STREAM, position.consumerName);
  const messages = await consumer.consume(PULL);
  const stop = (): void => messages.stop();
  signal.addEventListener('abort', stop);
  void connection.closed().then(stop);
  try {
    if (signal.aborted) return;
    handlers.onReady();
    for await (const message of messages) {
      if (!(await deliver(connection, message, handlers, signal))) {
        // Release the event, so that the next subscriber with this name gets it at once.
        message.nak();
        return await connection.flush();
      }
      position.recordHandled(message);
      await message.ackAck();
    }
    if (!signal.aborted) throw new Error('the connection was lost');
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}

function readUrl(url: string): ConnectionOptions {
  try {
    return natsOptions(url, checkServerIdentity);
  } catch (error) {
    throw new SubscriptionError('bad_argument', messageOf(error));
  }
}

function logError(error: SubscriptionError): void {
  console.error(printable(error.message));
}

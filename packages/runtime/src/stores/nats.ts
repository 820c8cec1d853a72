import { checkServerIdentity } from 'node:tls';
import { natsOptions } from '@tidemark/contracts';
import {
  type ConnectionOptions,
  connect,
  ErrorCode,
  type JetStreamManager,
  type NatsConnection,
  NatsError,
  type StreamState,
} from 'nats';
import type { Loops } from '../async/loops.ts';
import type { Logger } from '../logger.ts';
import { type ProblemError, unavailable } from '../problem.ts';
import { ensureStream, manageStreams, type StreamDefinition } from './streams.ts';

const RECONNECT_DELAY_MS = 200;

export interface OpenStream {
  manager: JetStreamManager;
  state: StreamState;
}

function notConnected(cause: unknown): ProblemError {
  const isRefused = cause instanceof NatsError && cause.code === ErrorCode.AuthorizationViolation;
  const detail = isRefused
    ? 'NATS refused the user or password.'
    : "There is no connection to NATS; see the server's log.";
  return unavailable(detail, cause);
}

/**
 * A connection to NATS that is made anew each time it is lost. The client's own reconnection would
 * queue requests through an outage and resume consumers on a store that may have been wiped.
 */
export class NatsLink {
  readonly #options: ConnectionOptions;
  readonly #listeners: ((connection: NatsConnection) => void)[] = [];
  #connection: NatsConnection | null = null;
  #connectError: unknown;
  #logger: Logger | null = null;

  constructor(url: string, name: string) {
    this.#options = {
      ...natsOptions(url, checkServerIdentity),
      name: `tidemark-${name}`,
      reconnect: false,
      timeout: 3000,
      pingInterval: 2000,
      maxPingOut: 3,
      // Otherwise each request captures a stack trace in advance.
      noAsyncTraces: true,
    };
  }

  get isConnected(): boolean {
    return this.#connection !== null && !this.#connection.isClosed();
  }

  /** Throws a 503 while there is none. */
  get connection(): NatsConnection {
    if (!this.#connection || !this.isConnected) throw notConnected(this.#connectError);
    return this.#connection;
  }

  /** Makes the stream first, if it is missing. */
  async openStream(definition: StreamDefinition): Promise<OpenStream> {
    if (!this.#logger) throw new Error('The link to NATS has not been started');
    const manager = await manageStreams(this.connection);
    const { state } = await ensureStream(manager, definition, this.#logger);
    return { manager, state };
  }

  onConnect(listener: (connection: NatsConnection) => void): void {
    this.#listeners.push(listener);
  }

  start(loops: Loops): void {
    this.#logger = loops.logger;
    const options = { task: 'connect to NATS', everyMs: RECONNECT_DELAY_MS };
    const close = (): void => void this.#connection?.close();
    loops.signal.addEventListener('abort', close);
    loops.start(options, async (signal) => {
      if (this.isConnected) return;
      this.#connection = await connect(this.#options).catch((error: unknown) => {
        this.#connectError = error;
        throw error;
      });
      this.#connectError = undefined;
      if (signal.aborted) return close();
      for (const listener of this.#listeners) listener(this.#connection);
    });
  }
}

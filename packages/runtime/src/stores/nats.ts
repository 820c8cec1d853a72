import { checkServerIdentity } from 'node:tls';
import { natsOptions } from '@tidemark/contracts';
import { type ConnectionOptions, connect, type NatsConnection } from 'nats';
import type { Loops } from '../async/loops.ts';
import { unavailable } from '../http/problem.ts';

const RECONNECT_DELAY_MS = 200;

/**
 * A connection to NATS that is made anew each time it is lost. The client's own reconnection would
 * queue requests through an outage and resume consumers on a store that may have been wiped.
 */
export class NatsLink {
  readonly #options: ConnectionOptions;
  readonly #listeners: ((connection: NatsConnection) => void)[] = [];
  #connection: NatsConnection | null = null;

  constructor(url: string, name: string) {
    this.#options = {
      ...natsOptions(url, checkServerIdentity),
      name: `tidemark-${name}`,
      reconnect: false,
      timeout: 3000,
      pingInterval: 2000,
      maxPingOut: 3,
    };
  }

  get isConnected(): boolean {
    return this.#connection !== null && !this.#connection.isClosed();
  }

  /** Throws a 503 while there is none. */
  get connection(): NatsConnection {
    if (!this.#connection || !this.isConnected) throw unavailable('NATS cannot be reached.');
    return this.#connection;
  }

  onConnect(listener: (connection: NatsConnection) => void): void {
    this.#listeners.push(listener);
  }

  start(loops: Loops): void {
    const options = { task: 'connect to NATS', everyMs: RECONNECT_DELAY_MS };
    const close = (): void => void this.#connection?.close();
    loops.signal.addEventListener('abort', close);
    loops.start(options, async (signal) => {
      if (this.isConnected) return;
      this.#connection = await connect(this.#options);
      if (signal.aborted) return close();
      for (const listener of this.#listeners) listener(this.#connection);
    });
  }
}

import type { IncomingMessage, ServerResponse } from 'node:http';
import type { ServiceName } from '@tidemark/contracts';
import type { Registry } from 'prom-client';
import type { Logger } from './logger.ts';
import type { Settings } from './settings.ts';

export interface ServiceContext {
  settings: Settings;
  logger: Logger;
  metrics: Registry;
}

/** A running service. It connects to its stores in the background and answers 503 until it has. */
export interface Service {
  name: ServiceName;
  handle(request: IncomingMessage, response: ServerResponse): void;
  isReady(): boolean;
  /** Ends held requests and streams, so that the connections can close. */
  drain(): void;
  close(): Promise<void>;
}

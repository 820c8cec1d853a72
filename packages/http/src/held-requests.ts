import { setMaxListeners } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { Caller, Settings } from '@tidemark/runtime';
import { withAnySignal } from '@tidemark/timing';
import { OpenLimit } from './limits.ts';

/** Waits and streams. Each token may have only so many, and all end when the service drains. */
export class HeldRequests {
  readonly #limit: OpenLimit;
  readonly #draining = new AbortController();

  constructor(settings: Settings) {
    this.#limit = new OpenLimit(settings.waitsPerToken, 'waits and streams with this token');
    setMaxListeners(0, this.#draining.signal);
  }

  drain(): void {
    this.#draining.abort();
  }

  /** Runs `work` with a signal that aborts when the caller leaves or the service drains. */
  hold<Result>(
    caller: Caller,
    response: ServerResponse,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const draining = this.#draining.signal;
    const gone = new AbortController();
    if (response.destroyed) gone.abort();
    response.once('close', () => gone.abort());
    return this.holdUntil(caller, gone.signal, work).finally(() => {
      if (draining.aborted && !response.headersSent) response.setHeader('connection', 'close');
    });
  }

  /** The same for another protocol than HTTP. */
  holdUntil<Result>(
    caller: Caller,
    gone: AbortSignal,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    return this.#limit.during(caller.id, () => withAnySignal([gone, this.#draining.signal], work));
  }
}

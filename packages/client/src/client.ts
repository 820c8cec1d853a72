import { LIMITS, type Page, type Propagation, type Route, routes } from '@tidemark/contracts';
import { sleep } from '@tidemark/timing';
import { Exchange } from './exchange.ts';
import { type Endpoint, parseEndpoint, prepareRequest } from './request.ts';
import { mayRetry, retryDelayMs } from './retry.ts';
import type {
  Answer,
  AnyCallOptions,
  CallArguments,
  CallableRoute,
  PagedRoute,
  PageItem,
} from './route-types.ts';
import { type WaitOptions, type WaitResult, waitForPropagation } from './wait.ts';
import { type RolloutWaitOptions, type RolloutWaitResult, waitForRollout } from './wait-rollout.ts';
import { type WatchOptions, watchPropagation } from './watch.ts';

const DEFAULT_TIMEOUT_MS = 30_000;
const DEFAULT_RETRIES = 3;

export interface ClientOptions {
  url: string;
  /** Only signing in needs none. */
  token: string | null;
  /** The time limit of each attempt, beyond any hold that it asks for. Default: 30 s. */
  timeoutMs?: number;
  /** How often a request that is safe to repeat is repeated. Default: 3. */
  retries?: number;
}

export class TidemarkClient {
  readonly #endpoint: Endpoint;
  readonly #timeoutMs: number;
  readonly #retries: number;

  constructor(options: ClientOptions) {
    this.#endpoint = parseEndpoint(options.url, options.token);
    this.#timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    this.#retries = options.retries ?? DEFAULT_RETRIES;
  }

  get url(): string {
    return this.#endpoint.url;
  }

  /** Calls a route of the API. Rejects with a `TidemarkError`, or with the signal's reason. */
  call<Name extends CallableRoute>(name: Name, ...rest: CallArguments<Name>): Promise<Answer<Name>>;
  call(name: CallableRoute, options: AnyCallOptions = {}): Promise<unknown> {
    return this.#send(routes[name], options);
  }

  /** Yields every item of a paged route, fetching pages as they are needed. */
  list<Name extends PagedRoute>(
    name: Name,
    ...rest: CallArguments<Name>
  ): AsyncGenerator<PageItem<Name>, void>;
  async *list(name: PagedRoute, options: AnyCallOptions = {}): AsyncGenerator<unknown, void> {
    const limit = options.query?.limit ?? LIMITS.pageSize;
    let cursor = options.query?.cursor;
    do {
      const query = { ...options.query, limit, cursor };
      const page = (await this.#send(routes[name], { ...options, query })) as Page<unknown>;
      yield* page.items;
      cursor = page.next_cursor;
    } while (cursor !== null);
  }

  /**
   * Yields a zone's whole propagation at once, and again on every event. It never ends normally: a
   * lost stream throws, so that the caller can stop showing stale data before it watches again.
   */
  watchPropagation(options: WatchOptions): AsyncGenerator<Propagation, never> {
    return watchPropagation(this.#endpoint, options);
  }

  /** Waits for the server's verdict on a version, through outages, until the deadline. */
  waitForPropagation(options: WaitOptions): Promise<WaitResult> {
    return waitForPropagation(this, options);
  }

  /** Waits until a rollout is completed, or aborted and withdrawn, through outages. */
  waitForRollout(options: RolloutWaitOptions): Promise<RolloutWaitResult> {
    return waitForRollout(this, options);
  }

  async #send(route: Route, options: AnyCallOptions): Promise<unknown> {
    const request = prepareRequest(this.#endpoint, route, options);
    const limitMs = options.timeoutMs ?? this.#timeoutMs + requestedHoldMs(options);
    const retries = options.retries ?? this.#retries;

    for (let failures = 0; ; failures++) {
      const exchange = new Exchange(this.url, options.signal);
      try {
        return await exchange.within(limitMs, async () =>
          exchange.readAnswer(route, await exchange.open(request)),
        );
      } catch (error) {
        if (failures >= retries || !mayRetry(route, error)) throw error;
        await sleep(retryDelayMs(failures, error), options.signal);
      } finally {
        exchange.close();
      }
    }
  }
}

/** Propagation takes `wait` in its query, and a poll takes it in its body. */
function requestedHoldMs({ query, body }: AnyCallOptions): number {
  const bodyWait = typeof body === 'object' && body !== null && 'wait' in body ? body.wait : null;
  const waitSeconds = query?.wait ?? bodyWait;
  return typeof waitSeconds === 'number' ? waitSeconds * 1000 : 0;
}

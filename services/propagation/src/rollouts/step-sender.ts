import { isDeepStrictEqual } from 'node:util';
import type { ConfigClient, RolloutStepRequest } from '@tidemark/rpc';
import { type Logger, warnOnceAMinute } from '@tidemark/runtime';

/** Leaves most of config's connections to ordinary changes. */
const MAX_IN_FLIGHT = 4;
const PROGRESS_EVERY_MS = 250;

/** Aborts first, then other actions, then mere progress. */
function urgencyOf({ action }: RolloutStepRequest): number {
  if (!action) return 2;
  return action.kind === 'abort' ? 0 : 1;
}

/** Sends steps to config in the background, so that a slow one holds up no other rollout. */
export class StepSender {
  readonly #config: ConfigClient;
  readonly #logger: Logger;
  readonly #inFlight = new Set<string>();
  #lastSent = new Map<string, { request: RolloutStepRequest; atMs: number }>();
  #queue: RolloutStepRequest[] = [];

  constructor(config: ConfigClient, logger: Logger) {
    this.#config = config;
    this.#logger = logger;
  }

  /** Takes the latest judgement of every rollout, in place of those that are not sent yet. */
  replaceQueue(requests: RolloutStepRequest[]): void {
    const ids = new Set(requests.map(({ rolloutId }) => rolloutId));
    this.#lastSent = new Map([...this.#lastSent].filter(([id]) => ids.has(id)));
    const sentAtMs = ({ rolloutId }: RolloutStepRequest): number =>
      this.#lastSent.get(rolloutId)?.atMs ?? 0;
    this.#queue = requests
      .filter((request) => this.#isDue(request))
      .sort((a, b) => urgencyOf(a) - urgencyOf(b) || sentAtMs(a) - sentAtMs(b));
    this.#sendMore();
  }

  #isDue(request: RolloutStepRequest): boolean {
    if (this.#inFlight.has(request.rolloutId)) return false;
    const last = this.#lastSent.get(request.rolloutId);
    if (request.action || last?.request.mark !== request.mark) return true;
    const isTooSoon = performance.now() - last.atMs < PROGRESS_EVERY_MS;
    return !isTooSoon && !isDeepStrictEqual(last.request, request);
  }

  #sendMore(): void {
    const room = Math.max(0, MAX_IN_FLIGHT - this.#inFlight.size);
    for (const request of this.#queue.splice(0, room)) void this.#send(request);
  }

  async #send(request: RolloutStepRequest): Promise<void> {
    const { rolloutId } = request;
    this.#inFlight.add(rolloutId);
    try {
      await this.#config.ask('rollout-step', request);
      this.#lastSent.set(rolloutId, { request, atMs: performance.now() });
    } catch (error) {
      // By now the rest were judged too long ago.
      this.#queue = [];
      warnOnceAMinute(this.#logger, 'cannot step a rollout', error);
    }
    this.#inFlight.delete(rolloutId);
    this.#sendMore();
  }
}

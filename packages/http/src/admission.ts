import type { IncomingMessage } from 'node:http';
import { LIMITS, type Route } from '@tidemark/contracts';
import { type Caller, FairQueue, ProblemError, unavailable } from '@tidemark/runtime';

const SHARED_PLACES = { small: 3, large: 1 };

export type EndTurn = () => void;

function ownerOf({ orgId, role }: Caller): string {
  return orgId ?? role;
}

export function isLarge({ headers }: IncomingMessage, route: Route): boolean {
  if (route.media && route.media !== 'text/event-stream' && route.method === 'GET') return true;
  if (headers['transfer-encoding']) return route.bodyLimitBytes !== undefined;
  return Number(headers['content-length']) > LIMITS.otherBodyBytes;
}

/**
 * Serves organisations in turn. Large uploads and exports have a queue of their own, so that they
 * do not hold up even their own organisation's other requests. Each replica counts for itself.
 */
export class Admission {
  readonly #small = new FairQueue(SHARED_PLACES.small);
  readonly #large = new FairQueue(SHARED_PLACES.large);
  readonly #limit: number;

  constructor(requestsPerOrg: number) {
    this.#limit = requestsPerOrg;
  }

  /** Throws a 429. */
  async admit(caller: Caller, request: IncomingMessage, route: Route): Promise<EndTurn> {
    // A whole fleet may join or fetch keys at once, and it belongs to no organisation. A sign-in waits for its provider.
    if (['node', 'join', 'anyone'].includes(caller.role)) return () => {};
    const queue = isLarge(request, route) ? this.#large : this.#small;
    if (queue.sizeOf(ownerOf(caller)) < this.#limit) return queue.takeTurn(ownerOf(caller));
    const sender = caller.orgId ? 'this organisation' : 'the operator';
    const detail = `More than ${this.#limit} requests under way from ${sender}.`;
    throw new ProblemError('rate_limited', detail, { retryAfterSeconds: 1 });
  }

  /** For work that an organisation causes through another service. */
  async inTurn<Result>(orgId: string, work: () => Promise<Result>): Promise<Result> {
    if (this.#small.sizeOf(orgId) >= this.#limit)
      throw unavailable('This organisation has too many requests under way.');
    const endTurn = await this.#small.takeTurn(orgId);
    return work().finally(endTurn);
  }

  /** Makes each piece of a long answer in a turn of its own, so that a slow reader holds none. */
  async *inTurns<Piece>(caller: Caller, pieces: AsyncIterator<Piece>): AsyncGenerator<Piece> {
    for (;;) {
      const endTurn = await this.#large.takeTurn(ownerOf(caller));
      const next = await pieces.next().finally(endTurn);
      if (next.done) return;
      yield next.value;
    }
  }
}

import type { IncomingMessage, ServerResponse } from 'node:http';
import {
  type PollRequest,
  type Route,
  routes,
  type TrafficReport,
  type WafReport,
} from '@tidemark/contracts';
import {
  assignRequestId,
  compileValidator,
  Gate,
  problemReply,
  readBody,
  readJson,
} from '@tidemark/http';
import {
  type Caller,
  Counter,
  type Logger,
  noSuchRoute,
  type ServiceContext,
} from '@tidemark/runtime';
import { answerPoll, type Gateway } from './poll.ts';
import { relayTraffic } from './traffic.ts';

export const GATEWAY_ROUTES = [routes.poll, routes.reportTraffic, routes.reportWafEvents];
const readPoll: (input: unknown) => PollRequest = compileValidator(routes.poll.body, 'body');
const readTraffic: (input: unknown) => TrafficReport = compileValidator(
  routes.reportTraffic.body,
  'body',
);
const readWafReport: (input: unknown) => WafReport = compileValidator(
  routes.reportWafEvents.body,
  'body',
);

/**
 * The gateway's routes. They pass the same gate and give the same problems as any other, but
 * straight on `node:http`: a framework would add a fifth to the cost of every poll.
 */
export class Endpoint {
  readonly #gateway: Gateway;
  readonly #gate: Gate;
  readonly #logger: Logger;
  readonly #polls: Counter;
  readonly #failures: Counter;

  constructor({ settings, logger, metrics }: ServiceContext, gateway: Gateway) {
    this.#gateway = gateway;
    this.#gate = new Gate(settings, (tokenHash) => gateway.identity.authenticate(tokenHash));
    this.#logger = logger;
    this.#polls = new Counter({
      name: 'tidemark_gateway_polls_total',
      help: 'Polls from known nodes.',
      registers: [metrics],
    });
    this.#failures = new Counter({
      name: 'tidemark_gateway_failed_polls_total',
      help: 'Polls that got an error, by HTTP status.',
      labelNames: ['status'],
      registers: [metrics],
    });
  }

  /** Never rejects. */
  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = GATEWAY_ROUTES.find((candidate) => isFor(candidate, request));
    try {
      if (!route) throw noSuchRoute(request);
      const caller = await this.#gate.identify(request, route);
      this.#gate.admit(caller, route);
      const body = readJson(await readBody(request, route.bodyLimitBytes));
      if (route === routes.poll) {
        await this.#answerPoll(caller, readPoll(body), response);
      } else {
        await this.#takeReport(route, caller, body);
        response.writeHead(204).end();
      }
    } catch (error) {
      const { status, headers, body } = problemReply(error, assignRequestId(request), this.#logger);
      if (!route || route === routes.poll) this.#failures.inc({ status });
      if (response.headersSent) response.destroy();
      else response.writeHead(status, headers).end(body);
    }
  }

  async #takeReport(route: Route, caller: Caller, body: unknown): Promise<void> {
    const { identity, follower, wafEvents } = this.#gateway;
    const node = identity.active(caller) ?? (await identity.recheck(caller));
    if (route === routes.reportTraffic) relayTraffic(this.#gateway, node, readTraffic(body));
    else wafEvents.add(follower.index, node, readWafReport(body));
  }

  async #answerPoll(caller: Caller, poll: PollRequest, response: ServerResponse): Promise<void> {
    this.#polls.inc();
    const answer = await answerPoll(this.#gateway, caller, poll, response);
    if (this.#gateway.heldPolls.isClosed) response.setHeader('connection', 'close');
    await answer.sendTo(response);
  }
}

function isFor(route: Route, { method, url = '' }: IncomingMessage): boolean {
  return method === route.method && (url === route.path || url.startsWith(`${route.path}?`));
}

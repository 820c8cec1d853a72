import type { IncomingMessage, ServerResponse } from 'node:http';
import { type PollRequest, routes } from '@tidemark/contracts';
import {
  assignRequestId,
  Counter,
  compileValidator,
  Gate,
  type Logger,
  noSuchRoute,
  problemReply,
  readBody,
  readJson,
  type ServiceContext,
} from '@tidemark/runtime';
import { answerPoll, type Gateway } from './poll.ts';

const ROUTE = routes.poll;

/**
 * The gateway's one route. It passes the same gate and gives the same problems as any other, but
 * straight on `node:http`: a framework would add a fifth to the cost of every poll.
 */
export class PollEndpoint {
  readonly #gateway: Gateway;
  readonly #gate: Gate;
  readonly #logger: Logger;
  readonly #validate: (input: unknown) => PollRequest = compileValidator(ROUTE.body, 'body');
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
    try {
      if (!isPoll(request)) throw noSuchRoute(request);
      const caller = await this.#gate.identify(request);
      this.#gate.admit(caller, ROUTE.access);
      const poll = this.#validate(readJson(await readBody(request, ROUTE.bodyLimitBytes)));
      this.#polls.inc();

      const answer = await answerPoll(this.#gateway, caller, poll, response);
      if (this.#gateway.heldPolls.isClosed) response.setHeader('connection', 'close');
      await answer.sendTo(response);
    } catch (error) {
      const { status, headers, body } = problemReply(error, assignRequestId(request), this.#logger);
      this.#failures.inc({ status });
      if (response.headersSent) response.destroy();
      else response.writeHead(status, headers).end(body);
    }
  }
}

function isPoll({ method, url = '' }: IncomingMessage): boolean {
  return method === ROUTE.method && (url === ROUTE.path || url.startsWith(`${ROUTE.path}?`));
}

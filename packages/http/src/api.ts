import { LIMITS, type PathParameter, type Route } from '@tidemark/contracts';
import {
  type Caller,
  invalid,
  labelProblem,
  noSuchRoute,
  type ServiceContext,
  unavailable,
} from '@tidemark/runtime';
import {
  type FastifyBaseLogger,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  fastify,
  LogController,
} from 'fastify';
import type * as z from 'zod';
import { type Admission, type EndTurn, isLarge } from './admission.ts';
import { acceptRawBodies, readJson, validate } from './body.ts';
import { sendProblem } from './error-handler.ts';
import { type Authenticate, Gate } from './gate.ts';
import { assignRequestId } from './request-id.ts';

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

/** A request that has been authorised and validated against its route. */
export interface Call<R extends Route> {
  caller: Caller;
  params: Record<PathParameter<R['path']>, string>;
  query: Parsed<R['query']>;
  body: Parsed<R['body']>;
  request: FastifyRequest;
  reply: FastifyReply;
  /** Call it before a long wait, so that the organisation's next request can run. */
  endTurn: EndTurn;
}

interface Turn {
  end: EndTurn;
  isHandled: boolean;
}

type Answer<R extends Route> = R['answer'] extends z.ZodType ? z.output<R['answer']> : unknown;

type Handler<R extends Route> = (call: Call<R>) => Promise<Answer<R>>;

export const STALLED_UPLOAD_MS = 10_000;
// A Unicode domain name is up to nine times as long once percent-encoded.
const MAX_PATH_PARAMETER_LENGTH = 2400;

function checkParams(params: Record<string, string>): void {
  for (const field in params) {
    if (params[field]?.includes('\0')) throw invalid([{ field, message: 'must not contain NUL' }]);
  }
}

/** A service's HTTP routes. Each is authorised, limited and validated before its handler runs. */
export class Api {
  readonly app: FastifyInstance;
  readonly gate: Gate;
  readonly #admission: Admission | undefined;

  constructor(
    { settings, logger }: ServiceContext,
    authenticate: Authenticate,
    admission?: Admission,
  ) {
    this.#admission = admission;
    this.gate = new Gate(settings, authenticate);
    this.app = fastify({
      loggerInstance: logger as FastifyBaseLogger,
      logController: new LogController({ disableRequestLogging: true }),
      // Our log lines name their request themselves.
      childLoggerFactory: (parent) => parent,
      genReqId: assignRequestId,
      bodyLimit: LIMITS.otherBodyBytes,
      exposeHeadRoutes: false,
      routerOptions: { maxParamLength: MAX_PATH_PARAMETER_LENGTH },
      frameworkErrors: sendProblem,
    });
    acceptRawBodies(this.app);
    this.app.decorateRequest('caller', null);
    this.app.decorateRequest('turn', null);
    this.app.setErrorHandler(sendProblem);
    this.app.setNotFoundHandler((request, reply) => {
      logWhenClosed(request, reply);
      throw noSuchRoute(request.raw);
    });
  }

  /** A list is for routes that differ only in their scope, such as an operator's and an organisation's. */
  route<R extends Route>(routes: R | R[], handler: Handler<R>): void {
    for (const route of Array.isArray(routes) ? routes : [routes]) this.#add(route, handler);
  }

  #add<R extends Route>(route: R, handler: Handler<R>): void {
    this.app.route({
      method: route.method,
      url: route.path.replace(/:path$/, '*'),
      bodyLimit: route.bodyLimitBytes,
      onRequest: async (request, reply) => {
        logWhenClosed(request, reply);
        const caller = await this.gate.identify(request.raw, route);
        request.setDecorator('caller', caller);
        this.gate.admit(caller, route);
        if (!this.#admission || !isLarge(request.raw, route)) return;
        // Before the body is read, so that a waiting upload takes no memory.
        request.setDecorator('turn', await this.#takeTurn(route, request, reply));
        request.socket.setTimeout(STALLED_UPLOAD_MS);
      },
      handler: async (request, reply) => {
        const early = request.getDecorator<Turn | null>('turn');
        if (early) request.socket.setTimeout(0);
        const turn = early ?? (await this.#takeTurn(route, request, reply));
        turn.isHandled = true;
        try {
          const call = toCall(route, request, reply, turn.end);
          reply.code(route.answer ? (route.status ?? 200) : 204);
          reply.headers({ 'cache-control': 'no-store', 'x-request-id': request.id });
          const answer = await handler(call).catch((error: unknown) => {
            throw labelProblem(error, call.body);
          });
          return route.answer ? answer : reply.send();
        } finally {
          turn.end();
        }
      },
    });
  }

  async #takeTurn(route: Route, request: FastifyRequest, reply: FastifyReply): Promise<Turn> {
    const caller = request.getDecorator<Caller>('caller');
    const end = await this.#admission?.admit(caller, request.raw, route);
    return endIfNeverHandled(end ?? (() => {}), reply);
  }
}

/** A handler keeps its turn though the caller leaves, or leaving would be a way round the limit. */
function endIfNeverHandled(end: EndTurn, reply: FastifyReply): Turn {
  const turn = { end, isHandled: false };
  if (reply.raw.closed) {
    end();
    throw unavailable('The caller has gone.');
  }
  reply.raw.once('close', () => turn.isHandled || end());
  return turn;
}

function toCall<R extends Route>(
  route: R,
  request: FastifyRequest,
  reply: FastifyReply,
  endTurn: EndTurn,
): Call<R> {
  const params = request.params as Record<string, string>;
  if (params['*'] !== undefined) params.path = params['*'];
  checkParams(params);
  const query = route.query && validate(route.query, request.query, 'query');
  const body =
    route.body && validate(route.body, route.media ? request.body : readJson(request.body), 'body');
  const caller = { ...request.getDecorator<Caller>('caller'), requestId: request.id };
  return { caller, params, query, body, request, reply, endTurn } as Call<R>;
}

/** On `close`, which also comes for a stream, and for a wait that its caller gave up. */
export function logWhenClosed(request: FastifyRequest, reply: FastifyReply): void {
  const startedMs = performance.now();
  reply.raw.once('close', () => {
    const line = {
      request_id: request.id,
      method: request.method,
      // The pattern and not the URL, which could hold a secret pasted in place of an id.
      route: request.routeOptions.url,
      status: reply.raw.headersSent ? reply.statusCode : null,
      duration_ms: Math.round(performance.now() - startedMs),
      token_id: request.getDecorator<Caller | null>('caller')?.id,
    };
    request.log.info(line, 'request');
  });
}

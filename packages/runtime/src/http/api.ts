import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { LIMITS, type PathParameter, type Problem, type Route } from '@tidemark/contracts';
import {
  type FastifyBaseLogger,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  fastify,
  LogController,
} from 'fastify';
import * as z from 'zod';
import { hashSecret } from '../secrets.ts';
import type { ServiceContext } from '../service.ts';
import { bearerToken, type Caller, checkAccess, unknownToken } from './access.ts';
import { acceptRawBodies, readJson, validate } from './body.ts';
import { sendProblem } from './error-handler.ts';
import { RateLimit } from './limits.ts';
import { invalid, ProblemError } from './problem.ts';

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

/** A request that has been authorised and validated against its route. */
export interface Call<R extends Route> {
  caller: Caller;
  params: Record<PathParameter<R['path']>, string>;
  query: Parsed<R['query']>;
  body: Parsed<R['body']>;
  request: FastifyRequest;
  reply: FastifyReply;
}

/** A Buffer is an answer that is already serialised. */
type Answer<R extends Route> = R['answer'] extends z.ZodType
  ? z.output<R['answer']> | Buffer
  : unknown;

/** Null for a token that is certainly unknown. Throws a 503 when that cannot be told. */
export type Authenticate = (tokenHash: string) => Promise<Caller | null> | Caller;

// A Unicode domain name is up to nine times as long once percent-encoded.
const MAX_PATH_PARAMETER_LENGTH = 2400;
const REQUEST_ID = /^[\w.-]{1,64}$/;

function requestIds(): (request: IncomingMessage) => string {
  const prefix = randomBytes(4).toString('hex');
  let counter = 0;
  return (request) => {
    const given = request.headers['x-request-id'];
    return typeof given === 'string' && REQUEST_ID.test(given) ? given : `${prefix}-${++counter}`;
  };
}

function checkParams(params: Record<string, string>): void {
  for (const field in params) {
    if (params[field]?.includes('\0')) throw invalid([{ field, message: 'must not contain NUL' }]);
  }
}

/** A service's HTTP routes. Each is authorised, limited and validated before its handler runs. */
export class Api {
  readonly app: FastifyInstance;
  readonly #authenticate: Authenticate;
  readonly #requests: RateLimit;
  readonly #failedSignIns: RateLimit;
  #onProblem: ((problem: Problem) => void) | undefined;

  constructor({ settings, logger }: ServiceContext, authenticate: Authenticate) {
    this.#authenticate = authenticate;
    this.#requests = new RateLimit(
      settings.requestsPerSecond,
      1000,
      'requests a second with this token',
    );
    this.#failedSignIns = new RateLimit(
      settings.failedSignInsPerMinute,
      60_000,
      'failed sign-ins a minute from this address',
    );
    this.app = fastify({
      loggerInstance: logger as FastifyBaseLogger,
      logController: new LogController({ disableRequestLogging: true }),
      // A child logger for each poll costs more than the poll; log lines name their request.
      childLoggerFactory: (parent) => parent,
      genReqId: requestIds(),
      trustProxy: settings.trustedProxies ?? false,
      bodyLimit: LIMITS.otherBodyBytes,
      exposeHeadRoutes: false,
      routerOptions: { maxParamLength: MAX_PATH_PARAMETER_LENGTH },
      frameworkErrors: sendProblem,
    });
    acceptRawBodies(this.app);
    this.app.decorateRequest('caller', null);
    this.app.setErrorHandler((error, request, reply) => {
      const problem = sendProblem(error, request, reply);
      this.#onProblem?.(problem);
    });
    this.app.setNotFoundHandler((request, reply) => {
      logWhenClosed(request, reply);
      const path = request.url.split('?')[0];
      throw new ProblemError('not_found', `There is no route ${request.method} ${path}.`);
    });
  }

  onProblem(listener: (problem: Problem) => void): void {
    this.#onProblem = listener;
  }

  route<R extends Route>(route: R, handler: (call: Call<R>) => Promise<Answer<R>>): void {
    const isPoll = route.path.startsWith('/v1/edge/');
    // Polls are most of the traffic, and a compiled schema checks the same things in less time.
    const checked = isPoll && route.body ? { ...route, body: z.compile(route.body) } : route;
    this.app.route({
      method: route.method,
      url: route.path,
      bodyLimit: route.bodyLimitBytes,
      // Before the body is read, so that a stranger cannot make us buffer one.
      onRequest: (request, reply) => {
        if (!isPoll) logWhenClosed(request, reply);
        return this.#admit(request, route);
      },
      handler: async (request, reply) => {
        const call = toCall(checked, request, reply);
        reply.code(route.answer ? (route.status ?? 200) : 204);
        if (!isPoll) reply.headers({ 'cache-control': 'no-store', 'x-request-id': request.id });
        const answer = await handler(call);
        return route.answer ? answer : reply.send();
      },
    });
  }

  async #admit(request: FastifyRequest, route: Route): Promise<void> {
    const caller = await this.#authenticate(hashSecret(bearerToken(request.headers.authorization)));
    if (!caller) {
      // Good tokens are never refused for this: behind a proxy, all callers share an address.
      this.#failedSignIns.count(request.ip);
      throw unknownToken();
    }
    request.setDecorator('caller', caller);
    this.#requests.count(caller.id);
    checkAccess(caller, route.access);
  }
}

function toCall<R extends Route>(route: R, request: FastifyRequest, reply: FastifyReply): Call<R> {
  const params = request.params as Record<string, string>;
  checkParams(params);
  const query = route.query && validate(route.query, request.query, 'query');
  const body =
    route.body && validate(route.body, route.media ? request.body : readJson(request.body), 'body');
  const caller = request.getDecorator<Caller>('caller');
  return { caller, params, query, body, request, reply } as Call<R>;
}

/** On `close`, which also comes for a stream, and for a wait that its caller gave up. */
function logWhenClosed(request: FastifyRequest, reply: FastifyReply): void {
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

import { bodyTooLarge, ProblemError, warnOnceAMinute } from '@tidemark/runtime';
import type { FastifyBaseLogger, FastifyReply, FastifyRequest } from 'fastify';

export interface ProblemReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** What a caller may be told of a failure. The rest goes to the log. */
function toProblem(error: unknown, requestId: string, logger: FastifyBaseLogger): ProblemError {
  if (error instanceof ProblemError) {
    if (error.code === 'unavailable') warnOnceAMinute(logger, 'answering 503', error);
    return error;
  }
  logger.error({ err: error, request_id: requestId }, 'request failed');
  return new ProblemError('internal_error', `Request ${requestId} failed; see the server's log.`);
}

/** The one form in which a failure reaches a caller of our own API. */
export function problemReply(
  failure: unknown,
  requestId: string,
  logger: FastifyBaseLogger,
): ProblemReply {
  const error = toProblem(failure, requestId, logger);
  const headers: Record<string, string> = {
    'content-type': 'application/problem+json; charset=utf-8',
    'cache-control': 'no-store',
    'x-request-id': requestId,
  };
  if (error.retryAfterSeconds) headers['retry-after'] = String(error.retryAfterSeconds);
  // Were we to close with the body unread, the sender would see a reset and not the 413.
  if (error.code === 'body_too_large') headers.connection = 'keep-alive';
  if (error.code === 'unauthorized') headers['www-authenticate'] = 'Bearer';
  const document = error.toDocument();
  return { status: document.status, headers, body: JSON.stringify(document) };
}

/** Fastify's own refusals become problems; anything else stays as it is. */
function translate(error: unknown, request: FastifyRequest): unknown {
  const { statusCode = 500, message } = error as { statusCode?: number; message: string };
  if (statusCode === 413) return bodyTooLarge(request.routeOptions.bodyLimit);
  if (statusCode === 415) {
    const detail = 'Content-Type must be application/json, or text/dns for a zone file.';
    return new ProblemError('unsupported_media_type', detail);
  }
  return statusCode < 500 ? new ProblemError('bad_request', message) : error;
}

export function problemOf(error: unknown, request: FastifyRequest): ProblemError {
  return toProblem(translate(error, request), request.id, request.log);
}

export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const problem = translate(error, request);
  const { status, headers, body } = problemReply(problem, request.id, request.log);
  reply.code(status).headers(headers).send(body);
}

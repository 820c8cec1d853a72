import { bodyTooLarge, ProblemError, warnOnceAMinute } from '@tidemark/runtime';
import type { FastifyBaseLogger, FastifyReply, FastifyRequest } from 'fastify';

export interface ProblemReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** The one form in which a failure reaches a caller. */
export function problemReply(
  error: unknown,
  requestId: string,
  logger: FastifyBaseLogger,
): ProblemReply {
  if (!(error instanceof ProblemError)) {
    logger.error({ err: error, request_id: requestId }, 'request failed');
    const detail = `Request ${requestId} failed; see the server's log.`;
    return problemReply(new ProblemError('internal_error', detail), requestId, logger);
  }
  if (error.code === 'unavailable') warnOnceAMinute(logger, 'answering 503', error);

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

export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const problem = translate(error, request);
  const { status, headers, body } = problemReply(problem, request.id, request.log);
  reply.code(status).headers(headers).send(body);
}

import type { Problem } from '@tidemark/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { ProblemError } from './problem.ts';

function toProblem(error: unknown, request: FastifyRequest): ProblemError {
  if (error instanceof ProblemError) return error;
  const { statusCode = 500, message } = error as { statusCode?: number; message: string };
  if (statusCode === 413) {
    const detail = `The body is larger than ${request.routeOptions.bodyLimit} bytes.`;
    return new ProblemError('body_too_large', detail);
  }
  if (statusCode === 415) {
    const detail = 'Content-Type must be application/json, or text/dns for a zone file.';
    return new ProblemError('unsupported_media_type', detail);
  }
  if (statusCode < 500) return new ProblemError('bad_request', message);

  request.log.error({ err: error, request_id: request.id }, 'request failed');
  return new ProblemError('internal_error', `Request ${request.id} failed; see the server's log.`);
}

/** The one way that a failure reaches a caller. */
export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): Problem {
  const problem = toProblem(error, request);
  const document = problem.toDocument();
  if (problem.retryAfterSeconds) reply.header('retry-after', problem.retryAfterSeconds);
  // Fastify would close with the body unread, and the sender would see a reset and not the 413.
  if (problem.code === 'body_too_large') reply.header('connection', 'keep-alive');
  if (problem.code === 'unauthorized') reply.header('www-authenticate', 'Bearer');
  reply
    .code(document.status)
    .headers({ 'cache-control': 'no-store', 'x-request-id': request.id })
    .type('application/problem+json')
    .send(JSON.stringify(document));
  return document;
}

import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

const REQUEST_ID = /^[\w.-]{1,64}$/;

const processPrefix = randomBytes(4).toString('hex');
let count = 0;

/** The id that the caller or the ingress gave, if it is safe to log, and otherwise a new one. */
export function assignRequestId(request: IncomingMessage): string {
  const given = request.headers['x-request-id'];
  if (typeof given === 'string' && REQUEST_ID.test(given)) return given;
  count += 1;
  return `${processPrefix}-${count}`;
}

import { type IncomingMessage, STATUS_CODES } from 'node:http';
import {
  describeFieldError,
  type FieldError,
  PROBLEM_STATUS,
  type Problem,
  type ProblemCode,
  withLabels,
} from '@tidemark/contracts';

const MAX_LISTED_ERRORS = 20;

interface ProblemOptions extends ErrorOptions {
  errors?: FieldError[];
  retryAfterSeconds?: number;
}

/** A refusal that the caller is told about as it is. Any other error becomes a plain 500. */
export class ProblemError extends Error {
  readonly code: ProblemCode;
  readonly errors: FieldError[] | undefined;
  readonly retryAfterSeconds: number | undefined;

  constructor(code: ProblemCode, detail: string, options: ProblemOptions = {}) {
    super(detail, options);
    this.code = code;
    this.errors = options.errors;
    this.retryAfterSeconds = options.retryAfterSeconds;
  }

  toDocument(): Problem {
    const status = PROBLEM_STATUS[this.code];
    const title = STATUS_CODES[status] ?? 'Error';
    const { code, message: detail, errors } = this;
    return { type: 'about:blank', title, status, code, detail, errors };
  }
}

export function invalid(all: FieldError[], code: ProblemCode = 'invalid_request'): ProblemError {
  const errors = all.slice(0, MAX_LISTED_ERRORS);
  const detail = errors.map(describeFieldError).join('; ');
  return new ProblemError(code, detail, { errors });
}

/** A handler knows a faulty field only by its path. The body tells which record that is. */
export function labelProblem(error: unknown, body: unknown): unknown {
  if (!(error instanceof ProblemError) || !error.errors) return error;
  return invalid(withLabels(error.errors, body), error.code);
}

export function notFound(kind: string, reference: string): ProblemError {
  return new ProblemError('not_found', `There is no ${kind} ${JSON.stringify(reference)}.`);
}

export function noSuchRoute({ method, url = '' }: IncomingMessage): ProblemError {
  return new ProblemError('not_found', `There is no route ${method} ${url.split('?')[0]}.`);
}

export function bodyTooLarge(limitBytes: number): ProblemError {
  return new ProblemError('body_too_large', `The body is larger than ${limitBytes} bytes.`);
}

export function unavailable(detail: string, cause?: unknown): ProblemError {
  return new ProblemError('unavailable', detail, { cause, retryAfterSeconds: 1 });
}

export function isProblem(error: unknown, code: ProblemCode): boolean {
  return error instanceof ProblemError && error.code === code;
}

import { type FieldError, Problem } from '@tidemark/contracts';

export interface ErrorFacts {
  code: string;
  detail: string;
  status?: number;
  errors?: FieldError[];
  retryAfterMs?: number;
  cause?: unknown;
}

/** A request that failed: refused by the server, never answered, or answered by something else. */
export class TidemarkError extends Error {
  override readonly name = 'TidemarkError';
  /** The server's problem code, or `unreachable`, `timeout`, `unexpected_answer`, `bad_argument`. */
  readonly code: string;
  readonly detail: string;
  /** Null when no HTTP answer came. */
  readonly status: number | null;
  readonly errors: FieldError[];
  readonly retryAfterMs: number | null;

  constructor(facts: ErrorFacts) {
    super(facts.detail, { cause: facts.cause });
    this.code = facts.code;
    this.detail = facts.detail;
    this.status = facts.status ?? null;
    this.errors = facts.errors ?? [];
    this.retryAfterMs = facts.retryAfterMs ?? null;
  }

  /** Whether the same request might succeed later. */
  get transient(): boolean {
    if (this.status === null) return this.code === 'unreachable' || this.code === 'timeout';
    return this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/** For `.catch`: turns a refusal with this HTTP status into null. */
export function ignoreStatus(status: number): (error: unknown) => null {
  return (error) => {
    if (error instanceof TidemarkError && error.status === status) return null;
    throw error;
  };
}

export function badArgument(detail: string): TidemarkError {
  return new TidemarkError({ code: 'bad_argument', detail });
}

export function unreachable(url: string, cause: unknown): TidemarkError {
  const detail = `Cannot reach ${url}: ${rootCause(cause)}`;
  return new TidemarkError({ code: 'unreachable', detail, cause });
}

/** Node's fetch says only "fetch failed"; the reason is at the end of a chain of causes. */
function rootCause(error: unknown): string {
  if (error instanceof AggregateError && error.errors.length > 0) return rootCause(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? rootCause(error.cause) : error.message.trim();
}

export function unexpectedAnswer(url: string, response: Response, why?: string): TidemarkError {
  const location = response.headers.get('location');
  const mediaType = response.headers.get('content-type') ?? 'no content type';
  const clue = why ?? (location === null ? mediaType : `a redirect to ${location}`);
  return new TidemarkError({
    code: 'unexpected_answer',
    detail: `${url} did not answer as Tidemark does: HTTP ${response.status}, ${clue}`,
    status: response.status,
    retryAfterMs: retryAfterMs(response),
  });
}

/** The error for an answer whose status is not a success. */
export function refusal(url: string, response: Response, text: string): TidemarkError {
  const problem = Problem.safeParse(parseJson(text));
  if (!problem.success) return unexpectedAnswer(url, response);
  const { code, detail, errors } = problem.data;
  const { status } = response;
  return new TidemarkError({ code, detail, errors, status, retryAfterMs: retryAfterMs(response) });
}

/** Undefined, which no answer's schema accepts, when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function retryAfterMs(response: Response): number | undefined {
  const header = response.headers.get('retry-after');
  if (header === null) return undefined;
  const delayMs = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(delayMs) ? undefined : Math.max(0, delayMs);
}

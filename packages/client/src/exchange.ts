import type { Route } from '@tidemark/contracts';
import { LONGEST_TIMER_MS } from '@tidemark/timing';
import type * as z from 'zod';
import { parseJson, refusal, TidemarkError, unexpectedAnswer, unreachable } from './error.ts';
import type { PreparedRequest } from './request.ts';

/** One HTTP request and its answer. It knows nothing of retries. */
export class Exchange {
  readonly #serverUrl: string;
  readonly #callerSignal: AbortSignal | undefined;
  readonly #controller = new AbortController();
  readonly #abort = (): void => this.#controller.abort();

  constructor(serverUrl: string, callerSignal: AbortSignal | undefined) {
    callerSignal?.throwIfAborted();
    callerSignal?.addEventListener('abort', this.#abort);
    this.#serverUrl = serverUrl;
    this.#callerSignal = callerSignal;
  }

  /** Runs network work under a time limit, and turns its failures into `TidemarkError`s. */
  async within<Result>(limitMs: number, work: () => Promise<Result>): Promise<Result> {
    const timer = setTimeout(this.#abort, Math.min(limitMs, LONGEST_TIMER_MS));
    try {
      return await work();
    } catch (error) {
      this.#callerSignal?.throwIfAborted();
      if (error instanceof TidemarkError) throw error;
      if (!this.#controller.signal.aborted) throw unreachable(this.#serverUrl, error);
      const seconds = Number((limitMs / 1000).toFixed(1));
      const detail = `No answer from ${this.#serverUrl} within ${seconds} s`;
      throw new TidemarkError({ code: 'timeout', detail });
    } finally {
      clearTimeout(timer);
    }
  }

  /** Resolves only with a 2xx. */
  async open(request: PreparedRequest): Promise<Response> {
    const response = await fetch(request.url, { ...request.init, signal: this.#controller.signal });
    if (!response.ok) throw refusal(this.#serverUrl, response, await response.text());
    return response;
  }

  async readAnswer(route: Route, response: Response): Promise<unknown> {
    // On a PUT, `media` is that of the body.
    const media = route.method === 'GET' ? route.media : undefined;
    if (media) this.requireMedia(media, response);
    if (media === 'application/octet-stream') return new Uint8Array(await response.arrayBuffer());
    const text = await response.text();
    if (route.answer === undefined) {
      if (response.status !== 204) throw unexpectedAnswer(this.#serverUrl, response);
      return undefined;
    }
    return media ? text : this.parse(route.answer, response, text);
  }

  requireMedia(media: string, response: Response): void {
    if (!response.headers.get('content-type')?.startsWith(media)) {
      throw unexpectedAnswer(this.#serverUrl, response);
    }
  }

  /** Checks the shape but returns the JSON as it came, with the fields a newer server has added. */
  parse<Shape>(schema: z.ZodType<Shape>, response: Response, text: string): Shape {
    const json = parseJson(text);
    if (json === undefined) throw unexpectedAnswer(this.#serverUrl, response);
    const issue = schema.safeParse(json).error?.issues[0];
    if (issue === undefined) return json as Shape;
    const field = issue.path.join('.') || 'body';
    const isOlder =
      issue.message.endsWith('received undefined') && response.headers.has('x-request-id');
    if (!isOlder) throw unexpectedAnswer(this.#serverUrl, response, `${field}: ${issue.message}`);
    const detail = `${this.#serverUrl} is of an older release than this client: it carried out the request, but its answer has no ${field}. Upgrade the control plane first.`;
    throw new TidemarkError({ code: 'unexpected_answer', detail, status: response.status });
  }

  close(): void {
    this.#callerSignal?.removeEventListener('abort', this.#abort);
    this.#abort();
  }
}

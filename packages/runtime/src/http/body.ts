import { fieldErrors } from '@tidemark/contracts';
import type { FastifyInstance } from 'fastify';
import type * as z from 'zod';
import { invalid, ProblemError } from './problem.ts';

// Strict, so that bytes of another encoding are refused and not stored as U+FFFD. It drops a BOM.
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Bodies arrive as bytes, whatever their type claims; each route reads them as it needs. */
export function acceptRawBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  const types = ['application/json', '*'];
  for (const type of types) {
    app.addContentTypeParser(type, { parseAs: 'buffer' }, (_request, body, done) =>
      done(null, body),
    );
  }
}

/** No body counts as `{}`, so that the error names the fields that are missing. */
export function readJson(body: unknown): unknown {
  if (!(body instanceof Uint8Array) || body.length === 0) return {};
  try {
    return JSON.parse(utf8.decode(body));
  } catch (error) {
    const detail = `The body is not valid JSON: ${(error as Error).message}`;
    throw new ProblemError('invalid_json', detail);
  }
}

const nameMissingFields: z.core.$ZodErrorMap = (issue) =>
  issue.input === undefined ? 'is required' : undefined;

export function validate<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  wholeName: string,
): z.output<Schema> {
  const parsed = schema.safeParse(input, { error: nameMissingFields });
  if (!parsed.success) throw invalid(fieldErrors(parsed.error, wholeName));
  return parsed.data;
}

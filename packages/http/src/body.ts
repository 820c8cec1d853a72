import type { IncomingMessage } from 'node:http';
import { checkInput, LIMITS } from '@tidemark/contracts';
import { bodyTooLarge, invalid, ProblemError } from '@tidemark/runtime';
import type { FastifyInstance } from 'fastify';
import * as z from 'zod';
import { findShapeFault } from './json-shape.ts';

// Strict, so that bytes of another encoding are refused and not stored as U+FFFD. It drops a BOM.
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Bodies arrive as bytes, whatever their type claims; each route reads them as it needs. */
export function acceptRawBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  const types = ['application/json', '*'];
  app.addContentTypeParser(types, { parseAs: 'buffer' }, (_, body, done) => done(null, body));
}

/** For a route outside Fastify. If the sender gives up halfway it never settles, and is collected. */
export function readBody(request: IncomingMessage, limitBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers['content-length']) > limitBytes) throw bodyTooLarge(limitBytes);
    const chunks: Buffer[] = [];
    let length = 0;
    request.on('data', (chunk: Buffer) => {
      length += chunk.length;
      if (length <= limitBytes) chunks.push(chunk);
      else reject(bodyTooLarge(limitBytes));
    });
    request.on('end', () => resolve(Buffer.concat(chunks.splice(0))));
  });
}

/** No body counts as `{}`, so that the error names the fields that are missing. */
export function readJson(body: unknown): unknown {
  if (!(body instanceof Uint8Array) || body.length === 0) return {};
  try {
    const text = utf8.decode(body);
    const fault = body.length > LIMITS.otherBodyBytes ? findShapeFault(text) : null;
    if (fault) throw invalid([{ field: 'body', message: fault }]);
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof ProblemError) throw error;
    const detail = `The body is not valid JSON: ${(error as Error).message}`;
    throw new ProblemError('invalid_json', detail);
  }
}

export function validate<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  wholeName: string,
): z.output<Schema> {
  const checked = checkInput(schema, input, wholeName);
  if (checked.errors) throw invalid(checked.errors);
  return checked.value as z.output<Schema>;
}

/** Like `validate`, but compiles the schema first: slower to start, faster for each call. */
export function compileValidator<Schema extends z.ZodType>(
  schema: Schema,
  wholeName: string,
): (input: unknown) => z.output<Schema> {
  const compiled = z.compile(schema);
  return (input) => validate(compiled, input, wholeName);
}

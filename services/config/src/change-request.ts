import { type ChangeResult, LIMITS } from '@tidemark/contracts';
import { type Caller, invalid } from '@tidemark/runtime';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Parts } from './parts.ts';
import type { Idempotency, Intent, ZoneChange } from './zones/change.ts';

// How our own API puts a change: the path names the zone, and headers give the conditions.

export interface ChangeCall {
  caller: Caller;
  params: { org: string; zone: string };
  query: { dry_run: boolean };
  request: FastifyRequest;
  reply: FastifyReply;
}

// Proxies weaken ETags, and people leave the quotes off.
const TAG = /^(?:W\/)?("?)(\*|\d+|v\d+-\w+)\1$/;

function readTag(given: string): string {
  const [, , tag] = TAG.exec(given.trim()) ?? [];
  if (tag) return tag;
  const message = 'must be a version or a change id in quotes, like "44"';
  throw invalid([{ field: 'If-Match', message }]);
}

function readIdempotency({ headers, method, url, body }: FastifyRequest): Idempotency | undefined {
  const key = headers['idempotency-key'];
  if (typeof key !== 'string') return undefined;
  if (key === '' || key.length > LIMITS.idempotencyKeyLength) {
    const message = `must be 1 to ${LIMITS.idempotencyKeyLength} characters`;
    throw invalid([{ field: 'Idempotency-Key', message }]);
  }
  return {
    key,
    summary: `${method} ${url}`,
    content: body instanceof Uint8Array ? body : undefined,
  };
}

/** All of a change but what it does. */
export function conditionsOf({
  caller,
  params,
  query,
  request,
}: ChangeCall): Omit<ZoneChange, 'intent'> {
  const preconditions = { versions: request.headers['if-match']?.split(',').map(readTag) };
  const idempotency = readIdempotency(request);
  return { actor: caller, zone: params, preconditions, idempotency, dryRun: query.dry_run };
}

export function toChange(call: ChangeCall, intent: Intent): ZoneChange {
  return { ...conditionsOf(call), intent };
}

/** A dry run's ETag is the version it was based on: the If-Match that makes exactly this change. */
export function setChangeHeaders({ query, reply }: ChangeCall, currentVersion: number): void {
  reply.header('etag', `"${currentVersion}"`);
  if (query.dry_run) reply.code(200);
}

export function withChangeHeaders(call: ChangeCall, result: ChangeResult): ChangeResult {
  setChangeHeaders(call, result.version - Number(result.dry_run && result.changed));
  return result;
}

export async function answerChange(
  { changeZone }: Parts,
  call: ChangeCall,
  intent: Intent,
): Promise<ChangeResult> {
  return withChangeHeaders(call, await changeZone(toChange(call, intent)));
}

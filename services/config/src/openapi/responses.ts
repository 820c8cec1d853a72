import { STATUS_CODES } from 'node:http';
import {
  PROBLEM_STATUS,
  Problem,
  Propagation,
  PropagationChange,
  type Route,
} from '@tidemark/contracts';
import type { JsonSchema, Schemas } from './schemas.ts';

type Content = Record<string, { schema: JsonSchema; 'x-events'?: Record<string, JsonSchema> }>;

interface Response {
  description: string;
  headers?: Record<string, { description: string; schema: JsonSchema }>;
  content?: Content;
}

const TEXT = { schema: { type: 'string' } } as const;

export function rawContent(media: string): Content {
  return media === 'text/dns'
    ? { 'text/dns': TEXT, 'text/plain': TEXT }
    : { [media]: { schema: {} } };
}

const ETAG = { ETag: { description: "The zone's version, for `If-Match`", ...TEXT } };
const RETRY_AFTER = {
  'Retry-After': { description: 'Seconds to wait', schema: { type: 'integer' } },
} as const;

function problemName(status: number): string {
  return (STATUS_CODES[status] ?? '').replaceAll(' ', '');
}

/** One response for each status, listing the codes that come with it. */
export function problemResponses(schemas: Schemas): Record<string, Response> {
  const content = { 'application/problem+json': { schema: schemas.refer(Problem) } };
  const responses: Record<string, Response> = {};
  for (const status of new Set(Object.values(PROBLEM_STATUS))) {
    const codes = Object.entries(PROBLEM_STATUS).filter(([, other]) => other === status);
    responses[problemName(status)] = {
      description: `\`code\` is ${codes.map(([code]) => `\`${code}\``).join(' or ')}`,
      ...((status === 429 || status === 503) && { headers: RETRY_AFTER }),
      content,
    };
  }
  return responses;
}

function problemStatuses(route: Route): number[] {
  const statuses = [400, 401, 403, 422, 429, 500, 503];
  if (route.path.includes(':') || route.query) statuses.push(404);
  if (route.method !== 'GET') statuses.push(409, 413, 415);
  if (route.access === 'node') statuses.push(410);
  if (route.changesZone) statuses.push(412);
  return statuses;
}

function contentOf(route: Route, schemas: Schemas): Content | undefined {
  if (!route.answer) return undefined;
  if (route.media === 'text/event-stream') {
    const events = {
      snapshot: schemas.refer(Propagation),
      change: schemas.refer(PropagationChange),
    };
    return { [route.media]: { ...TEXT, 'x-events': events } };
  }
  if (route.media && route.method === 'GET') return rawContent(route.media);
  return { 'application/json': { schema: schemas.refer(route.answer) } };
}

export function responsesOf(
  route: Route,
  schemas: Schemas,
): Record<number, Response | { $ref: string }> {
  const status = route.answer ? (route.status ?? 200) : 204;
  const readsZone =
    /:org\/zones\/:zone(?!\/(rollout|waf|certificate|dnssec|identity|lookup|propagation\/addresses))/.test(
      route.path,
    ) && route.media !== 'text/event-stream';
  const success: Response = {
    description: STATUS_CODES[status] ?? '',
    ...((route.changesZone || readsZone) && { headers: ETAG }),
    content: contentOf(route, schemas),
  };
  const problems = problemStatuses(route).map((problem) => [
    problem,
    { $ref: `#/components/responses/${problemName(problem)}` },
  ]);
  return {
    ...(route.changesZone && { 200: { ...success, description: 'A dry run' } }),
    [status]: success,
    ...Object.fromEntries(problems),
  };
}

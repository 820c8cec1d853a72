import * as z from 'zod';
import { Id, PageQuery, Timestamp } from './common.ts';
import { Since } from './duration.ts';
import { LIMITS } from './limits.ts';
import { UNINSPECTED_RULE, WafExclusion, WafExclusionInput } from './waf-exclusions.ts';

const RequestId = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{32}$/, 'must be the 32 letters and digits that the visitor was shown');

/** One rule's match in a request that the WAF refused, or would have. It holds no value. */
export const WafMatch = z.object({
  request_id: RequestId,
  blocked: z.boolean().describe('False when it was let through, as with `waf_mode: detect`'),
  rule: z.int().min(0),
  message: z.string().max(200),
  field: z.string().max(LIMITS.wafFieldLength).nullable().describe('Null when it is not known'),
  method: z.string().max(20),
  path: z
    .string()
    .max(LIMITS.wafPathLength + 1)
    .describe('Without the query. It ends in `…` when it was cut short'),
});
export type WafMatch = z.output<typeof WafMatch>;

export const WafReport = z.object({
  events: z.array(WafMatch.extend({ zone_id: z.string().max(64) })).max(LIMITS.wafEventsPerReport),
});
export type WafReport = z.output<typeof WafReport>;

export const WafEvent = WafMatch.extend({
  at: Timestamp.describe('When the control plane heard of it'),
  node: z.string(),
  exclusion: WafExclusion.nullable().describe('The narrowest one for it, if there can be one'),
});
export type WafEvent = z.output<typeof WafEvent>;

export const WafEvents = z.object({
  zone_id: Id,
  zone: z.string(),
  items: z.array(WafEvent).describe('Newest first'),
  more: z.boolean().describe('`limit` has left out older ones'),
});
export type WafEvents = z.output<typeof WafEvents>;

export const WafEventsQuery = z.strictObject({
  since: Since.optional(),
  request_id: RequestId.optional(),
  limit: PageQuery.shape.limit,
});
export type WafEventsQuery = z.output<typeof WafEventsQuery>;

/** Null for an operator's rule, or a path that was cut short. */
export function narrowestExclusionOf({ rule, path, field }: WafMatch): WafExclusion | null {
  // The visitor chose the path, and a wildcard in it would free others.
  if (path.includes('*')) return null;
  return WafExclusionInput.safeParse({ rule, path, field: field ?? undefined }).data ?? null;
}

/** Why the exclusions of one request's events would not let it through, or null. */
export function whyNotExcludable(events: Pick<WafEvent, 'rule' | 'exclusion'>[]): string | null {
  const obstacles = events.filter(({ exclusion }) => exclusion === null);
  if (obstacles.some(({ rule }) => rule === UNINSPECTED_RULE)) {
    return 'The request took too long to inspect. Any attack can be made that slow, so it cannot be allowed.';
  }
  const ofOperator = obstacles.find(({ rule }) => !WafExclusionInput.safeParse({ rule }).success);
  if (ofOperator)
    return `Rule ${ofOperator.rule} is the operator's own, and a zone cannot exclude it.`;
  if (obstacles.length === 0) return null;
  return (
    'The path was cut short, being too long or holding an unusual character. ' +
    'Name the paths to free with `tidemark ctl waf allow --rule --path`.'
  );
}

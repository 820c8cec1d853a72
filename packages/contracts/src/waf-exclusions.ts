import * as z from 'zod';
import { LIMITS } from './limits.ts';

/** The edge's own rules that refuse a request. A zone may exclude these too. */
export const EDGE_RULES = {
  unparsable: 99004,
  ambiguousMultipart: 99005,
  sqlInText: 99008,
  traversalInText: 99009,
  tooLargeToInspect: 99024,
  sqlElsewhere: 99040,
  scriptElsewhere: 99041,
  traversalElsewhere: 99042,
  fragment: 99043,
  twoTypes: 99044,
  longQuery: 99045,
  xmlOrForm: 99046,
} as const;

/** The inspection was cut short. Any request can be made that slow, so no zone may exclude it. */
export const UNINSPECTED_RULE = 99050;

/** A regular expression, for nginx too: what a browser leaves unencoded in a path, but for `*`. */
export const PATH_CHARACTER = "[A-Za-z0-9._~!$&'()+,;=:@%/|^\\[\\]-]";
const PATH = new RegExp(`^/${PATH_CHARACTER}*\\*?$`);

const COLLECTIONS = `ARGS ARGS_GET ARGS_NAMES ARGS_GET_NAMES FILES FILES_NAMES REQUEST_BODY
  REQUEST_COOKIES REQUEST_COOKIES_NAMES REQUEST_HEADERS REQUEST_HEADERS_NAMES REQUEST_FILENAME
  REQUEST_BASENAME REQUEST_URI REQUEST_URI_RAW`.split(/\s+/);
/** Only these characters can name a field in a ModSecurity exclusion, and none of them ends it. */
const FIELD = new RegExp(`^(?:${COLLECTIONS.join('|')})(?::[\\w.$\\[\\]-]+)?$`);

/** The Core Rule Set's rules that detect something. The others steer it, or add up its score. */
export function isDetectionRule(rule: number): boolean {
  return rule >= 911_000 && rule < 949_000 && rule % 1000 >= 100;
}

function canBeExcluded(rule: number): boolean {
  return isDetectionRule(rule) || Object.values<number>(EDGE_RULES).includes(rule);
}

function withCollection(field: string): string {
  return field.includes(':') || COLLECTIONS.includes(field) ? field : `ARGS:${field}`;
}

export const WafExclusion = z.object({
  rule: z.int(),
  path: z.string().optional().describe('As it is sent, percent-encoded. A last `*` is any ending'),
  field: z.string().optional().describe('As an event names it, like `ARGS:comment`'),
});
export type WafExclusion = z.output<typeof WafExclusion>;

/** Agents apply it too, before any of it gets near a rule. */
export const WafExclusionInput = z.strictObject({
  rule: z
    .int()
    .refine(
      canBeExcluded,
      "must be a rule that a WAF event names, like 942100; the score's total and the operator's rules cannot be excluded",
    ),
  path: z
    .string()
    .max(LIMITS.wafPathLength)
    .regex(PATH, 'must begin with /, be percent-encoded, and have no query; only its end may be *')
    .optional(),
  field: z
    .string()
    .max(LIMITS.wafFieldLength)
    .overwrite(withCollection)
    .regex(FIELD, 'must be like comment or REQUEST_COOKIES:cart, in letters, digits and "_.-[]$"')
    .optional(),
});

/** Two exclusions are the same if this is. */
export function describeExclusion({ rule, path, field }: WafExclusion): string {
  return `rule ${rule}${field ? ` in ${field}` : ''} at ${path ?? 'any path'}`;
}

export function withoutRepeats(exclusions: WafExclusion[]): WafExclusion[] {
  return [...new Map(exclusions.map((each) => [describeExclusion(each), each])).values()];
}

import * as z from 'zod';

/** Every stable error code, with its HTTP status. */
export const PROBLEM_STATUS = {
  bad_request: 400,
  invalid_json: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  name_taken: 409,
  zone_overlap: 409,
  node_revoked: 409,
  node_not_revoked: 409,
  org_not_empty: 409,
  force_required: 409,
  rollout_in_progress: 409,
  rollout_required: 409,
  rollout_ended: 409,
  not_configured: 409,
  not_automatic: 409,
  not_propagated: 409,
  wrong_stage: 409,
  revoked: 410,
  version_mismatch: 412,
  body_too_large: 413,
  unsupported_media_type: 415,
  invalid_request: 422,
  invalid_cursor: 422,
  invalid_zone_file: 422,
  unknown_pool: 422,
  limit_exceeded: 422,
  idempotency_key_reused: 422,
  rate_limited: 429,
  internal_error: 500,
  unavailable: 503,
} as const;
export type ProblemCode = keyof typeof PROBLEM_STATUS;

export const FieldError = z.object({
  field: z.string(),
  label: z.string().optional().describe('What a person would call it, if not `field`'),
  message: z.string(),
});
export type FieldError = z.output<typeof FieldError>;

/** An RFC 9457 problem document. */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string().describe('Stable; later releases may add codes'),
  detail: z.string(),
  errors: z.array(FieldError).optional(),
});
export type Problem = z.output<typeof Problem>;

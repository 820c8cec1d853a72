import * as z from 'zod';
import { Id, PageQuery, storableText, Timestamp } from './common.ts';
import { Since } from './duration.ts';

const VERBS = {
  org: ['created', 'changed', 'deleted', 'policy_set'],
  token: ['created', 'rotated', 'deleted'],
  node: ['created', 'changed', 'drained', 'resumed', 'token_rotated', 'revoked', 'deleted'],
  zone: [
    'created',
    'changed',
    'rolled_back',
    'moved',
    'restored',
    'deleted',
    'policy_set',
    'serial_raised',
    'annotated',
    'ds_confirmed',
  ],
  rollout: ['started', 'wave_started', 'paused', 'resumed', 'aborted', 'completed', 'withdrawn'],
  certificate: ['uploaded', 'issued', 'renewal_requested'],
  webhook: ['created', 'disabled', 'enabled', 'deleted'],
} as const;
type Kind = keyof typeof VERBS;

export type AuditAction = { [Each in Kind]: `${Each}.${(typeof VERBS)[Each][number]}` }[Kind];

/** Each kind, followed by its actions. */
export const AUDIT_FILTERS = Object.entries(VERBS).flatMap(([kind, verbs]) => [
  kind,
  ...verbs.map((verb) => `${kind}.${verb}`),
]);

export const AuditEntry = z.object({
  id: Id,
  at: Timestamp,
  actor: z
    .string()
    .describe('The name of the person, the token or the node, or `tidemark` or `acme`'),
  actor_role: z.string().describe("The token's role, `node` or `system`"),
  actor_id: Id.nullable(),
  org: z.string().nullable().describe('The name of the organisation that it concerns'),
  action: z.string().describe('Like `node.revoked`; later releases may add actions'),
  subject: z.string().describe("Its name at the time. For a rollout or a certificate, the zone's"),
  detail: z.string().describe('For people to read'),
  request_id: z.string().nullable(),
});
export type AuditEntry = z.output<typeof AuditEntry>;

const FilterText = storableText(300);

export const AuditQuery = PageQuery.extend({
  since: Since.optional(),
  actor: FilterText.optional().describe('A name or an id'),
  action: z.enum(AUDIT_FILTERS).optional().describe('An action, or a kind such as `node`'),
  subject: FilterText.optional(),
});
export type AuditQuery = z.output<typeof AuditQuery>;

import * as z from 'zod';
import { AddressChanges, NodeAddresses } from './addresses.ts';
import { Id, Maintenance, Name, PoolName, Reason, storableText, Timestamp } from './common.ts';
import { DurationMs } from './duration.ts';
import { LIMITS } from './limits.ts';

export const Org = z.object({
  id: Id,
  name: z.string(),
  created_at: Timestamp,
  pools: z
    .array(z.string())
    .nullable()
    .describe('The only ones that it can use or see; null for any'),
  create_zones: z.boolean().describe('Its own tokens may create and restore zones'),
  suspended: z.boolean().describe('Its own tokens change nothing. Its zones are still served'),
});
export type Org = z.output<typeof Org>;
export const CreateOrg = z.strictObject({ name: Name });
export const UpdateOrg = z.strictObject({
  pools: z.array(PoolName).max(LIMITS.poolsPerOrg).nullable().optional(),
  create_zones: z.boolean().optional(),
  suspended: z.boolean().optional(),
});
export type UpdateOrg = z.output<typeof UpdateOrg>;

export const TokenRole = z.enum(['operator', 'write', 'read', 'join']);
export type TokenRole = z.output<typeof TokenRole>;

const TokenLimits = z.object({
  zones: z.array(z.string()).nullable().describe('The only zones that it can see'),
  records: z
    .array(z.string())
    .nullable()
    .describe('Patterns of the only record sets that it can change; it can change nothing else'),
});

export const Token = z.object({
  id: Id,
  name: z.string(),
  role: TokenRole,
  org_id: Id.nullable().describe('A read token with none reads every organisation and the fleet'),
  org: z.string().nullish().describe("Only in a list: its organisation's name"),
  pool: z.string().nullable().describe('The pool that a join token admits nodes to'),
  ...TokenLimits.shape,
  key_id: z
    .string()
    .nullish()
    .describe('Of a signing token: its AWS access key id, and its TSIG key name'),
  hold_updates: z.boolean().optional(),
  expires_at: Timestamp.nullable(),
  is_expired: z.boolean(),
  is_sign_in: z.boolean().describe('A person got it by signing in'),
  parent_id: Id.nullable().describe(
    "The organisation's token that made it, and whose deletion ends it",
  ),
  created_at: Timestamp,
  created_by: z.string().nullable().describe('Null for a token made by 0.1.0'),
  last_used_at: Timestamp.nullable().describe('Brought up to date every 5 s'),
});
export type Token = z.output<typeof Token>;

const Secret = z.string().describe('The bearer token. It is shown only this once');
export const IssuedToken = Token.extend({
  token: Secret,
  secret: z
    .string()
    .optional()
    .describe('Of a signing token: its AWS and TSIG secret, in base64. It is shown only this once'),
});
export type IssuedToken = z.output<typeof IssuedToken>;

const TokenName = storableText(128).trim().min(1);
const Lifetime = DurationMs.refine((durationMs) => durationMs > 0, 'must be longer than zero');
export const CreateOrgToken = z.strictObject({
  name: TokenName,
  role: z.enum(['write', 'read']),
  zones: z.array(z.string()).min(1).max(LIMITS.zonesPerToken).optional(),
  records: z
    .array(z.string())
    .min(1)
    .max(LIMITS.patternsPerToken)
    .optional()
    .describe('Each like `_acme-challenge*/TXT`, relative to the zone'),
  signing: z.boolean().optional().describe('Also give it a key for Route 53 and RFC 2136'),
  hold_updates: z
    .boolean()
    .optional()
    .describe('Answer its RFC 2136 updates only once they are propagated'),
  expires_in: Lifetime.optional(),
});
export type CreateOrgToken = z.output<typeof CreateOrgToken>;
export const CreateOperatorToken = z.strictObject({
  name: TokenName,
  expires_in: Lifetime.optional(),
});
export const CreateReaderToken = z.strictObject({
  name: TokenName.default('reader'),
  role: z.literal('read'),
  expires_in: Lifetime.optional(),
});
export const CreateJoinToken = z.strictObject({
  name: TokenName.optional(),
  pool: PoolName,
  expires_in: Lifetime,
});

export const Identity = z.object({
  token_id: Id,
  name: z.string(),
  role: z.enum(['operator', 'write', 'read']),
  org: Org.nullable(),
  ...Token.pick({ expires_at: true, is_sign_in: true }).shape,
  ...TokenLimits.shape,
});
export type Identity = z.output<typeof Identity>;

export const EdgeNode = z.object({
  id: Id,
  name: z.string(),
  pool: z.string(),
  created_at: Timestamp,
  revoked_at: Timestamp.nullable(),
  canary: z.boolean().describe('Rollouts take it first'),
  tls_keys: z
    .boolean()
    .nullable()
    .describe("It may fetch its pool's private keys. Null until its first poll shows its role"),
  maintenance: Maintenance.nullable(),
  ...NodeAddresses.shape,
});
export type EdgeNode = z.output<typeof EdgeNode>;

export const IssuedNode = EdgeNode.extend({ token: Secret });
export type IssuedNode = z.output<typeof IssuedNode>;

export const CreateNode = z.strictObject({ name: Name, pool: PoolName.optional() });
export const MoveNode = z
  .strictObject({
    pool: PoolName.optional(),
    canary: z.boolean().optional(),
    tls_keys: z.boolean().optional(),
    ...AddressChanges.shape,
  })
  .refine(
    (fields) => Object.keys(fields).length > 0,
    'must have `pool`, `canary`, `tls_keys` or an address',
  );
export type MoveNode = z.output<typeof MoveNode>;

export const DrainNode = z.strictObject({
  for: DurationMs.refine(
    (durationMs) => durationMs > 0 && durationMs <= LIMITS.drainDays * 86_400_000,
    `must be longer than zero and at most ${LIMITS.drainDays}d`,
  ),
  reason: Reason.optional(),
});
export type DrainNode = z.output<typeof DrainNode>;

export const ImpactQuery = z.strictObject({
  pool: PoolName.optional().describe('The pool that it would move to. Default: it is revoked'),
});

export const NodeImpact = z.object({
  zones_dropped: z.int().describe('Zones that the node would stop serving'),
  zones_after: z.int().describe('Zones that it would then serve'),
  zones_unserved: z.int().describe('Dropped zones that no other node would serve'),
  examples: z.array(z.string()).describe('The first 10 dropped zones, unserved ones first'),
});
export type NodeImpact = z.output<typeof NodeImpact>;

export const JoinFleet = z.object({
  name: Name.describe('A name that is taken gets a random suffix'),
  retry_key: z
    .string()
    .min(32)
    .max(256)
    .optional()
    .describe('A random secret. A repeat with the same one gets the same node and token'),
  ...AddressChanges.shape,
});

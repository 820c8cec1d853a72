import * as z from 'zod';
import { Id, Name, PoolName, storableText, Timestamp } from './common.ts';
import { DurationMs } from './duration.ts';

export const Org = z.object({ id: Id, name: z.string(), created_at: Timestamp });
export type Org = z.output<typeof Org>;
export const CreateOrg = z.strictObject({ name: Name });

export const TokenRole = z.enum(['operator', 'write', 'read', 'join']);
export type TokenRole = z.output<typeof TokenRole>;

export const Token = z.object({
  id: Id,
  name: z.string(),
  role: TokenRole,
  org_id: Id.nullable(),
  pool: z.string().nullable().describe('The pool that a join token admits nodes to'),
  expires_at: Timestamp.nullable(),
  created_at: Timestamp,
});
export type Token = z.output<typeof Token>;

const Secret = z.string().describe('The bearer token. It is shown only this once');
export const IssuedToken = Token.extend({ token: Secret });
export type IssuedToken = z.output<typeof IssuedToken>;

const TokenName = storableText(128).trim().min(1);
export const CreateOrgToken = z.strictObject({ name: TokenName, role: z.enum(['write', 'read']) });
export const CreateOperatorToken = z.strictObject({ name: TokenName });
export const CreateJoinToken = z.strictObject({
  name: TokenName.optional(),
  pool: PoolName,
  expires_in: DurationMs.refine((durationMs) => durationMs > 0, 'must be longer than zero'),
});

export const Identity = z.object({
  token_id: Id,
  name: z.string(),
  role: z.enum(['operator', 'write', 'read']),
  org: Org.nullable(),
});
export type Identity = z.output<typeof Identity>;

export const EdgeNode = z.object({
  id: Id,
  name: z.string(),
  pool: z.string(),
  created_at: Timestamp,
  revoked_at: Timestamp.nullable(),
});
export type EdgeNode = z.output<typeof EdgeNode>;

export const IssuedNode = EdgeNode.extend({ token: Secret });
export type IssuedNode = z.output<typeof IssuedNode>;

export const CreateNode = z.strictObject({ name: Name, pool: PoolName.optional() });
export const MoveNode = z.strictObject({ pool: PoolName });
export const JoinFleet = z.object({
  name: Name.describe('A name that is taken gets a random suffix'),
  retry_key: z
    .string()
    .min(32)
    .max(256)
    .optional()
    .describe('A random secret. A repeat with the same one gets the same node and token'),
});

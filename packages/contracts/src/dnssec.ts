import * as z from 'zod';
import { Id, Timestamp } from './common.ts';
import { ReasonOnly } from './zones.ts';

export const DnssecStage = z.enum([
  'off',
  'signing',
  'awaiting_ds',
  'signed',
  'publishing_key',
  'replacing_ds',
  'removing_key',
  'removing_ds',
  'unsigning',
]);
export type DnssecStage = z.output<typeof DnssecStage>;

export const DnssecWait = z.enum(['nodes', 'ttl', 'parent', 'ds_ttl']);
export type DnssecWait = z.output<typeof DnssecWait>;

export const KeyRole = z.enum(['csk', 'ksk', 'zsk']);
export type KeyRole = z.output<typeof KeyRole>;

export const DnssecKey = z.object({
  id: z.string(),
  tag: z.int(),
  algorithm: z.string(),
  role: KeyRole.describe('A `ksk` signs the keys, a `zsk` the rest, and a `csk` both'),
  is_old: z.boolean().describe('A rollover is replacing it'),
  dnskey: z.string().describe('In zone-file notation'),
});

export const Dnssec = z.object({
  zone_id: Id,
  zone: z.string(),
  stage: DnssecStage,
  message: z.string().describe('The state and the next step, for people to read'),
  waiting_for: DnssecWait.nullable(),
  until: Timestamp.nullable().describe('When the TTL that it waits for ends'),
  ds: z
    .array(z.string())
    .nullable()
    .describe('All that the parent should have. Null while it is not safe to change them'),
  keys: z.array(DnssecKey),
  valid_until: Timestamp.nullable().describe('The first expiry among the latest signatures'),
  confirmed_until: Timestamp.nullable().describe(
    'The same for those that every node has confirmed',
  ),
  error: z.string().nullable().describe('What is wrong with its keys, its nodes or its last check'),
});
export type Dnssec = z.output<typeof Dnssec>;

export const KeyFile = z.strictObject({
  private_key: z.string().describe("BIND's `.private` file, or PEM"),
  public_key: z.string().optional().describe("Its DNSKEY record, as in BIND's `.key` file"),
});
export type KeyFile = z.output<typeof KeyFile>;

export const ImportKeys = ReasonOnly.extend({
  keys: z
    .array(KeyFile)
    .min(1)
    .max(2, 'takes one key or two')
    .describe('Without public keys, the first of two is the one that the DS names'),
});

export const KeyId = z
  .string()
  .regex(/^[0-9a-f]{16}$/, "must be the 16 digits that a node's refusal names");

export const AbandonKey = ReasonOnly.extend({ key_id: KeyId });

export const ConfirmParent = z.strictObject({
  stage: DnssecStage.describe('The present one, so that a repeat confirms no later step'),
  ds_ttl: z
    .int()
    .min(0)
    .max(30 * 86_400)
    .optional()
    .describe('Seconds that the parent may still give out the old DS, and resolvers keep it'),
});
export type ConfirmParent = z.output<typeof ConfirmParent>;

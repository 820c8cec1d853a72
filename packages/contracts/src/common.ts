import * as z from 'zod';
import { LIMITS } from './limits.ts';

const ID_PATTERN = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const LARGEST_VERSION = 2 ** 31 - 1;

/** Paths take an id or a name, so no name may look like an id. */
export function isId(text: string): boolean {
  return ID_PATTERN.test(text);
}

export const Id = z.string().meta({ format: 'uuid' });
export const Timestamp = z.string().meta({ format: 'date-time' });
export const Version = z.int().min(1).max(LARGEST_VERSION);

export const ChangeId = z
  .string()
  .describe('Names one version of one zone, even after a restore or a re-creation. Opaque');

export const Name = z
  .string()
  .toLowerCase()
  .regex(
    /^[a-z0-9][a-z0-9._-]{0,127}$/,
    'must be 1 to 128 letters, digits, dots, hyphens or underscores, starting with a letter or digit',
  )
  .refine((name) => !isId(name), 'must not look like an id');

export const POOL_PATTERN = /^[a-z0-9][a-z0-9_-]{0,62}$/;
export const DEFAULT_POOL = 'default';
export const PoolName = z
  .string()
  .toLowerCase()
  .regex(
    POOL_PATTERN,
    'must be 1 to 63 letters, digits, hyphens or underscores, starting with a letter or digit',
  );

/** Free text that Postgres can store: it has no place for NUL or half a surrogate pair. */
export function storableText(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .refine((text) => !/[\0\p{Surrogate}]/u.test(text), 'must be valid Unicode without NUL');
}

export const Reason = storableText(LIMITS.reasonLength);

/** An SOA record spells an address as a name, in which the mailbox's own dots are escaped. */
export const Mailbox = z
  .email('must be an email address')
  .transform((address) => address.replace(/\.(?=.*@)/g, '\\.').replace('@', '.'));

export const Maintenance = z
  .object({ until: Timestamp, reason: z.string().nullable() })
  .describe('The node is drained: verdicts leave it out, and its health check fails');
export type Maintenance = z.output<typeof Maintenance>;

export const QueryBoolean = z.stringbool({ error: 'must be true or false' });
export const QueryNumber = z
  .string()
  .regex(/^\d+(\.\d+)?$/, 'must be a number that is not negative')
  .transform(Number);

// Room for a record set's type and its longest name, with every byte escaped.
const CURSOR_LENGTH = 1100;

export const PageQuery = z.strictObject({
  limit: QueryNumber.pipe(z.int().min(1).max(LIMITS.pageSize)).default(100),
  cursor: storableText(CURSOR_LENGTH).optional().describe('`next_cursor` of the page before'),
});
export type PageQuery = z.output<typeof PageQuery>;

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next_cursor: z.string().nullable() });
}

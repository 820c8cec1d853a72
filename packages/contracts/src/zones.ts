import * as z from 'zod';
import { FileDiff, FileEdit, ZoneKind } from './bundles.ts';
import {
  ChangeId,
  Id,
  PageQuery,
  PoolName,
  QueryBoolean,
  QueryNumber,
  Reason,
  Timestamp,
  Version,
} from './common.ts';
import { LIMITS } from './limits.ts';
import { unlimitedList } from './lists.ts';
import { SettingsChange, ZoneSettings } from './zone-settings.ts';

export const DEFAULT_TTL_SECONDS = 300;
export const Ttl = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);
const Content = z.array(z.string()).min(1).max(LIMITS.valuesPerRecordSet);
const Pools = z.array(PoolName).max(LIMITS.poolsPerZone);

export const RecordSet = z.object({
  name: z.string().describe('Relative to the zone; `@` is the apex'),
  type: z.string(),
  ttl: z.int(),
  content: z
    .array(z.string())
    .describe(
      'Zone-file notation, except that TXT is plain text, or in the API a list like `("a=1" "b=2")`',
    ),
  strings: z
    .array(z.string())
    .optional()
    .describe(
      'Only for nodes: each TXT value in zone-file notation, where it matters how it is split',
    ),
  data: z.string().optional().describe("Only for nodes: a file's content in base64"),
});
export type RecordSet = z.output<typeof RecordSet>;

const recordKey = { name: z.string(), type: z.string() };
export const RecordSetInput = z.strictObject({
  ...recordKey,
  ttl: Ttl.optional(),
  content: Content,
});
export type RecordSetInput = z.output<typeof RecordSetInput>;

export const RecordEdit = z.discriminatedUnion('op', [
  RecordSetInput.extend({ op: z.literal('set') }),
  z.strictObject({ op: z.literal('delete'), ...recordKey }),
  z.strictObject({ op: z.literal('add'), ...recordKey, value: z.string(), ttl: Ttl.optional() }),
  z.strictObject({ op: z.literal('remove'), ...recordKey, value: z.string() }),
]);
export type RecordEdit = z.output<typeof RecordEdit>;

export const ReasonOnly = z.strictObject({ reason: Reason.optional() });
const zoneFields = { settings: SettingsChange.optional(), pools: Pools.optional() };
export const UpdateZone = ReasonOnly.extend({
  ...zoneFields,
  add_pools: Pools.optional(),
  remove_pools: Pools.optional(),
  now: z.boolean().optional().describe('Skip the rollout that a policy requires. Needs `reason`'),
});
const SerialAbove = z
  .int()
  .min(0)
  .max(LIMITS.highestImportedSerial)
  .optional()
  .describe("Raise the zone's serial above this one, which it had elsewhere");
const FileEdits = unlimitedList(FileEdit, 2 * LIMITS.filesPerBundle).optional();
export const CreateZone = ReasonOnly.extend({
  ...zoneFields,
  name: z.string(),
  kind: ZoneKind.default('dns').describe('`files` makes a bundle, whose name is one label'),
  records: unlimitedList(RecordSetInput).optional(),
  files: FileEdits,
  serial_above: SerialAbove,
});
export const RecordChanges = z.object({
  changes: unlimitedList(RecordEdit).prefault([]),
  records: unlimitedList(RecordSetInput)
    .optional()
    .describe('Replaces all records, as an import does. It cannot go with `changes`'),
  ignore: z
    .array(z.string())
    .max(LIMITS.ignoredPatterns)
    .optional()
    .describe('Record sets that `records` leaves as they are, each like `_acme-challenge*/TXT`'),
  force: z
    .boolean()
    .default(false)
    .describe('Allow a replacement to delete over 30% of ten or more'),
  serial_above: SerialAbove,
});
export type RecordChanges = z.output<typeof RecordChanges>;
export const ChangeZone = UpdateZone.extend({
  ...RecordChanges.shape,
  files: FileEdits.describe("Writes or deletes these of a bundle's files"),
  replace_files: z.boolean().optional().describe('Also delete the files that `files` leaves out'),
});
export const PutRecordSet = ReasonOnly.extend({ content: Content, ttl: Ttl.optional() });
export const Rollback = ReasonOnly.extend({
  version: Version,
  force: z.boolean().default(false).describe('Allow it to take the zone out of pools'),
});

export const RestoreZone = ReasonOnly.extend({
  pools: Pools.optional().describe('Default: those that it had'),
});
export const MoveZone = ReasonOnly.extend({
  org: z.string().max(128).describe('The name or id of the organisation that gets it'),
});

export const ChangeQuery = z.strictObject({
  dry_run: QueryBoolean.default(false).describe('Answer as if, and store nothing'),
});
export const RollbackQuery = ChangeQuery.extend({
  diff_offset: QueryNumber.pipe(z.int())
    .default(0)
    .describe('Leave so many record sets off the start of `diff.records`'),
});
export const RecordsQuery = PageQuery.extend({
  search: PageQuery.shape.cursor.describe("Part of the record set's name"),
  find: PageQuery.shape.cursor.describe(
    'Part of its name or of a value. The sets of exactly that name come first',
  ),
});
export type RecordsQuery = z.output<typeof RecordsQuery>;
export const ImportQuery = ChangeQuery.extend({
  reason: Reason.optional(),
  force: QueryBoolean.default(false).describe('Allow deleting over 30% of ten or more records'),
  unsigned: QueryBoolean.default(false).describe('Accept a signed zone and leave DNSSEC out'),
  publish_proxied: QueryBoolean.default(false).describe(
    "Accept records that Cloudflare's proxy was hiding, which makes their values public",
  ),
});

export const ZoneProgress = z.object({
  version: Version.describe('The latest, which this is about'),
  state: z
    .enum(['propagated', 'pending', 'stuck', 'unserved'])
    .describe(
      'stuck: its pools have no node, or one that is offline, lagging or rejects it. unserved: it has no pools',
    ),
  why: z
    .string()
    .nullable()
    .describe('In words: the nodes that it waits for, or what a yes leaves out'),
  nodes: z.array(z.string()).optional().describe('The nodes that `why` names'),
});
export type ZoneProgress = z.output<typeof ZoneProgress>;

export const Zone = z.object({
  zone_id: Id,
  org_id: Id,
  name: z.string(),
  kind: z.string().describe('`dns`, or `files` for a bundle, whose `settings` mean nothing'),
  version: Version,
  change_id: ChangeId.nullish().describe('Of `version`, for `If-Match`. Lists leave it out'),
  pools: z.array(z.string()),
  settings: ZoneSettings,
  record_count: z.int().describe('Of a bundle: its files'),
  created_at: Timestamp,
  updated_at: Timestamp,
  org: z.string().optional().describe("Only in a list: its organisation's name"),
  propagation: ZoneProgress.optional().describe(
    'Only in a list that asks for it, and if it is known',
  ),
});
export type Zone = z.output<typeof Zone>;

export const ZonesQuery = PageQuery.extend({
  search: PageQuery.shape.cursor.describe('Part of the name, in Unicode or punycode'),
  kind: ZoneKind.optional().describe('Only DNS zones, or only bundles'),
  pool: PoolName.optional().describe('Only zones in this pool'),
  former_pool: PoolName.optional().describe('Only zones that have left this pool'),
  propagation: QueryBoolean.default(false).describe("Add each zone's `propagation`"),
  stuck: QueryBoolean.default(false).describe(
    'Only zones whose latest version is not propagated. A page can then be short or empty',
  ),
  unserved: QueryBoolean.default(false).describe('With `stuck`: also zones that have no pools'),
});
export type ZonesQuery = z.output<typeof ZonesQuery>;

export const ZoneOwner = z.object({ zone_id: Id, zone: z.string(), org_id: Id, org: z.string() });
export type ZoneOwner = z.output<typeof ZoneOwner>;

export const ZoneIdentity = ZoneOwner.extend({ kind: Zone.shape.kind, deleted: z.boolean() });
export type ZoneIdentity = z.output<typeof ZoneIdentity>;

export const Pool = z.object({
  name: z.string(),
  nodes: z.int().describe('Revoked ones do not count'),
  zones: z.int().describe('Of those that the caller can see'),
});
export type Pool = z.output<typeof Pool>;
export const PoolList = z.object({ items: z.array(Pool) });

const RecordData = RecordSet.pick({ ttl: true, content: true });
export const RecordDiff = z.object({
  ...recordKey,
  before: RecordData.nullable(),
  after: RecordData.nullable(),
});
export type RecordDiff = z.output<typeof RecordDiff>;

export const ZoneDiff = z.object({
  settings: z.array(
    z.object({ name: z.string(), before: z.string().nullable(), after: z.string().nullable() }),
  ),
  pools: z.object({ before: z.array(z.string()), after: z.array(z.string()) }).nullable(),
  records: z.array(RecordDiff).describe('May be cut short; `record_sets` counts them all'),
  record_sets: z.object({ added: z.int(), changed: z.int(), removed: z.int() }),
  files: z
    .array(FileDiff)
    .optional()
    .describe('Only for a bundle. It lists every file that differs'),
});
export type ZoneDiff = z.output<typeof ZoneDiff>;

export const ChangeResult = z.object({
  zone_id: Id,
  zone: z.string(),
  version: Version.describe('The new version, or the current one when nothing changed'),
  change_id: ChangeId.nullable().describe('Of `version`; null in a dry run'),
  base_change_id: ChangeId.nullable().describe(
    'In a dry run: the `If-Match` that makes exactly this change',
  ),
  changed: z.boolean(),
  dry_run: z.boolean(),
  diff: ZoneDiff,
  notices: z.array(z.string()),
});
export type ChangeResult = z.output<typeof ChangeResult>;

export const ZoneVersion = z.object({
  version: Version,
  change_id: ChangeId.nullable(),
  rolled_back_to: Version.nullable().describe('Null unless it is a rollback'),
  rollout_id: Id.nullable().describe('The rollout that made it'),
  skipped_rollout: z
    .boolean()
    .describe('It was made with `now`, against a policy that required a rollout'),
  author: z.string(),
  reason: z.string().nullable(),
  created_at: Timestamp,
  deleted: z.boolean(),
  diff: ZoneDiff,
});
export type ZoneVersion = z.output<typeof ZoneVersion>;

export const Overwrite = z.object({
  overwritten_by: ZoneVersion.pick({ version: true, author: true })
    .nullable()
    .describe('The first later version that changed the same setting, pools or record set by hand'),
});
export type Overwrite = z.output<typeof Overwrite>;

export const DeleteQuery = ChangeQuery.extend({
  force: QueryBoolean.default(false).describe('Needed for a signed zone'),
});

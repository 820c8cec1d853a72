import * as z from 'zod';
import { Timestamp, Version } from './common.ts';
import { LIMITS } from './limits.ts';
import { ZoneCertificate } from './node-protocol.ts';
import { RecordSet, ZoneVersion } from './zones.ts';

export const LookupRequest = z.strictObject({
  version: Version.optional().describe('Default: the desired version'),
  rollout_id: z.guid().optional().describe("With this rollout's edits on top"),
  records: z
    .array(z.strictObject({ name: z.string(), type: z.string() }))
    .max(LIMITS.questionsPerLookup)
    .optional()
    .describe('Default: those of the last change of records up to `version`'),
});
export type LookupRequest = z.output<typeof LookupRequest>;

export const ZoneCut = z.object({
  kind: z.enum(['delegation', 'zone']),
  name: z.string().describe('The full name that is delegated, or is a zone of its own'),
});
export type ZoneCut = z.output<typeof ZoneCut>;

export const RecordLookup = z.object({
  name: z.string(),
  type: z.string(),
  answer: RecordSet.nullable().describe('The set itself, or the CNAME or wildcard in its place'),
  below: ZoneCut.nullable().describe('Edges do not answer for the name from this zone'),
  is_referral: z.boolean().describe('It is part of the delegation: its NS records, or glue'),
  blocked_wildcard: z
    .object({ wildcard: z.string(), by: z.string() })
    .nullable()
    .describe(
      'The wildcard that would answer if the name did not exist, and a set that makes it exist',
    ),
  last_change: ZoneVersion.pick({ version: true, author: true, created_at: true }).nullable(),
});
export type RecordLookup = z.output<typeof RecordLookup>;

export const Lookup = z.object({
  version: Version,
  records: z.array(RecordLookup),
  records_left_out: z.int().describe('Changed record sets beyond the most that one lookup takes'),
  web: z
    .object({
      hosts: z.array(z.string()).describe('A few of the names that are proxied, the apex first'),
      force_https: z.boolean(),
      certificate: ZoneCertificate.nullable(),
      without_https: z
        .array(z.string())
        .describe('The hosts asked about that lack the HTTPS that `tls` promises'),
    })
    .nullable()
    .describe('Null unless the zone is proxied'),
  web_before: z
    .object({ https: z.boolean(), force_https: z.boolean() })
    .nullable()
    .describe('Null unless the version before was proxied'),
  dnskeys: z
    .array(z.string())
    .optional()
    .describe('Of a signed zone: the data of the keys that a DS can name, in base64'),
  cached_until: Timestamp.nullable().describe(
    'The last end of a TTL that any version replaced, at the names asked for or else in the zone. It counts from the change',
  ),
});
export type Lookup = z.output<typeof Lookup>;

export function describeCut({ kind, name }: ZoneCut): string {
  return kind === 'zone' ? `the zone ${name}` : `the delegation of ${name}`;
}

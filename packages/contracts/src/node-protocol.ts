import * as z from 'zod';
import { FullBundleName } from './bundles.ts';
import { Id, Maintenance } from './common.ts';
import { KeyId } from './dnssec.ts';
import { LIMITS } from './limits.ts';
import { Check } from './rollout-plan.ts';
import { ZoneSettings } from './zone-settings.ts';
import { RecordSet } from './zones.ts';

// Both sides ignore unknown fields, so that a released node works with every later gateway.

/** Rises when the agent comes to need something that earlier gateways lack. */
export const NODE_PROTOCOL = 2;

/** Truncated, not refused, so that a long error message does not invalidate the whole report. */
function nodeText(maxLength: number): z.ZodType<string, string> {
  return z.string().transform((text) => text.slice(0, maxLength).replace(/\p{Surrogate}/gu, '�'));
}

const Counter = z.int().min(0);
const CursorText = z.string().max(200);

export const Rejection = z.object({
  zone_id: nodeText(64).transform((id) => id.toLowerCase()),
  name: nodeText(253).nullish().describe('Of a zone that it cannot remove'),
  version: Counter,
  serving_version: Counter.nullable().default(null),
  reason: nodeText(LIMITS.nodeMessageLength).describe("The zone's owner reads it"),
  detail: nodeText(LIMITS.nodeMessageLength).nullish().describe('Only the operator reads it'),
  role: nodeText(16).nullish().describe('Only its servers of this role refuse the zone'),
  pending: z
    .boolean()
    .optional()
    .describe('It has only put the zone off, and is still at work on it'),
});
export type Rejection = z.output<typeof Rejection>;

const HttpStatus = z.int().min(0).max(999).describe('0 for no answer, and 200 for a DNS answer');

export const CheckResult = z.object({
  status: HttpStatus,
  before: HttpStatus.nullish().describe('Of the same request just before the trial, if known'),
  error: nodeText(200).nullish().describe('Why there was no answer'),
});
export type CheckResult = z.output<typeof CheckResult>;

export const TrialReport = z.object({
  rollout_id: nodeText(64),
  rejection: nodeText(LIMITS.nodeMessageLength).nullish().describe('Why it refused the trial'),
  checks: z
    .array(CheckResult.nullable())
    .max(LIMITS.checksPerTrial)
    .nullish()
    .describe("In the order of the rollout's checks; null for one that it cannot run"),
});
export type TrialReport = z.output<typeof TrialReport>;

const OrgIds = z.array(nodeText(64)).max(LIMITS.orgsPerReport);

/** The one role of a node that has only bundles. */
export const FILES_ROLE = 'files';

export const PollRequest = z.object({
  applied: CursorText.nullable().describe('Cursor of the configuration being served, or null'),
  after: CursorText.nullish().describe('Cursor of the last answer received, when that differs'),
  partly_applied: z
    .object({ cursor: CursorText, except_orgs: OrgIds, pending_orgs: OrgIds.optional() })
    .nullish()
    .describe("In place of `applied`, when some organisations' rejections are too many to list"),
  rejected: z.array(Rejection).max(LIMITS.rejectionsPerReport).nullish(),
  error: nodeText(LIMITS.nodeMessageLength).nullish(),
  wait: z.number().min(0).nullish().describe('Seconds to hold the poll while nothing is new'),
  whole_zones: z.boolean().nullish().describe('Answer with no deltas, since one did not fit'),
  boot_id: nodeText(64).nullish(),
  seq: Counter.nullish(),
  agent_version: nodeText(64).nullish(),
  capabilities: z
    .array(nodeText(64))
    .max(LIMITS.capabilitiesPerNode)
    .nullish()
    .describe('The features that it can serve, beyond those that every node has'),
  roles: z
    .array(nodeText(16))
    .max(8)
    .nullish()
    .describe(
      '`dns`, `web` or both, the default. `files` alone for a node that takes no DNS zones',
    ),
  bundles: z
    .array(FullBundleName)
    .max(LIMITS.bundlesPerNode)
    .nullish()
    .describe('The only ones that it is sent'),
  evidence: nodeText(16)
    .nullish()
    .describe('`served` if it asks its server before it confirms; else `reloaded` or `written`'),
  bundle_evidence: nodeText(16).nullish().describe('The same for its bundles, if it differs'),
  nameservers: z
    .array(z.string().regex(/^[a-z0-9._-]{1,253}$/, 'must be a host name in lower case'))
    .max(LIMITS.nameserversPerNode)
    .nullish()
    .describe('Those that it gives zones with none of their own. No tenant may create their zones'),
  trials: z
    .array(TrialReport)
    .max(LIMITS.trialsPerReport)
    .nullish()
    .describe('The trials of `applied` that it serves and has checked, or has refused'),
});
export type PollRequest = z.output<typeof PollRequest>;

export const ZoneRollout = z.object({
  id: Id,
  trial: z
    .boolean()
    .describe("The body has the rollout's edits. If not, the node only counts the zone's traffic"),
  checks: z.array(Check),
  interval_seconds: z.number().positive().describe('How often to run the checks'),
});
export type ZoneRollout = z.output<typeof ZoneRollout>;

export const ZoneCertificate = z.object({
  id: z.string().describe('Names the whole chain. Its key is fetched by this'),
  fingerprint: z.string().describe("SHA-256 of the site's own certificate, in hex"),
  names: z.array(z.string()),
});
export type ZoneCertificate = z.output<typeof ZoneCertificate>;

const DnsName = z.string().regex(/^[\w.'\\+-]{1,400}$/);

/** Names in zone-file notation, without their final dots. */
export const Authority = z.object({
  nameservers: z
    .array(DnsName)
    .min(1)
    .describe('For the SOA, and the NS records of a zone with none'),
  hostmaster: DnsName.optional().describe("The SOA's mailbox"),
});
export type Authority = z.output<typeof Authority>;

export const ZoneSigning = z.object({
  keys: z.array(z.string()).describe('The ids of those that sign this body, if any'),
  retired: z.array(z.string()).describe('A node refuses a body that drops any other key'),
  expires: z.int().optional().describe('When its first signature does, in Unix time'),
});
export type ZoneSigning = z.output<typeof ZoneSigning>;

export const ZoneBody = z.object({
  zone_id: Id,
  org_id: Id.optional().describe('Releases before 0.3.0 send none'),
  name: z.string().describe('Of a bundle: `organisation/bundle`. Its `records` are its files'),
  version: z.int(),
  serial: z.int().optional().describe('For the SOA record. 0.1.0 sends none'),
  authority: Authority.optional().describe('Only if the operator has set name servers'),
  settings: ZoneSettings,
  records: z.array(RecordSet),
  rollout: ZoneRollout.optional(),
  certificate: ZoneCertificate.optional(),
  dnssec: ZoneSigning.optional().describe('Of a zone that is or was signed'),
});
export type ZoneBody = z.output<typeof ZoneBody>;

/** A zone's body with only the record sets that differ from those that the node has. */
export const ZoneDelta = ZoneBody.omit({ records: true }).extend({
  changed: z.array(RecordSet).describe('Each replaces any set with its name and type'),
  deleted: z.array(RecordSet.pick({ name: true, type: true })),
  digest: z.string().describe('Of all the record sets that the zone then has'),
});
export type ZoneDelta = z.output<typeof ZoneDelta>;

export const PollAnswer = z.object({
  protocol: z.int().optional().describe('Gateways before 0.3.0 send none'),
  cursor: z.string(),
  reset: z.boolean(),
  more: z.boolean(),
  zones: z.array(ZoneBody),
  deltas: z.array(ZoneDelta).optional().describe('Only for a node with the capability'),
  removed: z.array(Id),
  poll_interval_seconds: z.number().positive(),
  maintenance: Maintenance.optional(),
  was_drained: z.boolean().optional().describe('A whole drain lies between the two cursors'),
});
export type PollAnswer = z.output<typeof PollAnswer>;

export const SerialReport = z.object({
  zones: z
    .array(z.object({ zone_id: z.guid(), serial: Counter.max(LIMITS.highestSerial) }))
    .max(LIMITS.serialsPerReport)
    .describe('Zones that it serves with a higher serial than was issued, so that none falls'),
  keys: z
    .array(z.object({ zone_id: z.guid(), key_id: KeyId }))
    .max(LIMITS.serialsPerReport)
    .optional()
    .describe('DNSSEC keys that it serves and that a body would drop, as after a restore'),
});
export type SerialReport = z.output<typeof SerialReport>;

export const SerialsRaised = z.object({
  raised: z.int().describe('The other zones already had a serial that is high enough'),
});

const RequestCount = Counter.max(1_000_000_000);

export const TrafficCounts = z.object({
  requests: RequestCount,
  errors: RequestCount.describe('Those answered with a 5xx'),
  blocked: RequestCount.describe('Those that the WAF refused'),
  refused: RequestCount.optional().describe('Those answered with another 4xx'),
});
export type TrafficCounts = z.output<typeof TrafficCounts>;

const RolloutCounts = TrafficCounts.extend({
  rollout_id: nodeText(64),
  trial: z.boolean(),
  before: TrafficCounts.optional().describe("A sample of the zone's requests before the rollout"),
});

export const TrafficReport = z.object({
  rollouts: z
    .array(RolloutCounts)
    .max(LIMITS.trialsPerReport)
    .describe('The requests since the last report, which is never sent twice'),
});
export type TrafficReport = z.output<typeof TrafficReport>;

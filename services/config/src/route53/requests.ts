import {
  LIMITS,
  PoolName,
  QueryBoolean,
  QueryNumber,
  Reason,
  storableText,
  Ttl,
} from '@tidemark/contracts';
import * as z from 'zod';
import { unsupported } from './errors.ts';

// Every object is strict, so that nothing is accepted and then dropped.

function refused(features: string): z.ZodOptional<z.ZodNever> {
  return z.never(unsupported(features)).optional();
}

/** A larger page is cut to size, as in Route 53. */
function maxItems(most: number): z.ZodType<number, string | undefined> {
  return QueryNumber.pipe(z.int().min(1))
    .transform((wanted) => Math.min(wanted, most))
    .default(most);
}

const Comment = storableText(256);
const SetIdentifier = storableText(128)
  .min(1)
  .refine((id) => Buffer.byteLength(id) <= 128, 'must be at most 128 bytes');

const WithoutMissingFeatures = z.looseObject({
  AliasTarget: refused('alias records'),
  Weight: refused('weighted routing'),
  Region: refused('latency routing'),
  GeoLocation: refused('geolocation routing'),
  GeoProximityLocation: refused('geoproximity routing'),
  CidrRoutingConfig: refused('IP-based routing'),
  Failover: refused('failover routing'),
  HealthCheckId: refused('health checks'),
  TrafficPolicyInstanceId: refused('traffic policies'),
});

const ResourceRecordSet = z
  .strictObject({
    Name: z.string(),
    Type: z.string(),
    TTL: QueryNumber.pipe(Ttl),
    ResourceRecords: z
      .array(z.strictObject({ Value: z.string() }))
      .min(1)
      .max(LIMITS.valuesPerRecordSet),
    SetIdentifier: SetIdentifier.optional(),
    MultiValueAnswer: QueryBoolean.default(false),
  })
  .refine((set) => set.MultiValueAnswer === (set.SetIdentifier !== undefined), {
    error: 'must have SetIdentifier and MultiValueAnswer together, or neither',
  })
  .refine((set) => !set.MultiValueAnswer || set.ResourceRecords.length === 1, {
    error: 'can have only one value, since it has MultiValueAnswer',
  });

const Change = z.strictObject({
  Action: z.enum(['CREATE', 'UPSERT', 'DELETE']),
  // First, so that an alias is not also told that it lacks values.
  ResourceRecordSet: WithoutMissingFeatures.transform((set): unknown => set).pipe(
    ResourceRecordSet,
  ),
});
export type Change = z.output<typeof Change>;

export const ChangeResourceRecordSets = z.strictObject({
  ChangeBatch: z.strictObject({
    Comment: Reason.optional(),
    // Counted first, so that a list that is too long costs no more than that.
    Changes: z.array(z.unknown()).min(1).max(LIMITS.changesPerBatch).pipe(z.array(Change)),
  }),
});

export type ChangeBatch = z.output<typeof ChangeResourceRecordSets>['ChangeBatch'];

export const ListResourceRecordSets = z
  .strictObject({
    name: z.string().optional(),
    type: storableText(20).optional(),
    identifier: SetIdentifier.optional(),
    maxitems: maxItems(300),
  })
  .refine(({ name, type }) => name || !type, { path: ['type'], error: 'needs a name' });
export type ListResourceRecordSets = z.output<typeof ListResourceRecordSets>;

/** As in Route 53, it says which servers serve the zone. */
const DelegationSetId = z
  .string()
  .transform((id) => id.replace(/^\/delegationset\//, ''))
  .refine(
    (id) => id.split(',').every((pool) => PoolName.safeParse(pool).success) && id.length <= 256,
    'must be the pools that serve the zone, like "eu,us"',
  );

const HostedZoneConfig = z.strictObject({
  Comment: Comment.optional(),
  PrivateZone: QueryBoolean.refine(
    (isPrivate) => !isPrivate,
    unsupported('private zones'),
  ).optional(),
});

export const CreateHostedZone = z.strictObject({
  VPC: refused('private zones'),
  Name: z.string(),
  CallerReference: storableText(128).min(1),
  DelegationSetId: DelegationSetId.optional(),
  // An element with no fields reads as empty text.
  HostedZoneConfig: z.preprocess((given) => given || {}, HostedZoneConfig).default({}),
});

export const UpdateHostedZoneComment = z.strictObject({ Comment: Comment.default('') });

export const ListHostedZones = z.strictObject({
  marker: z.string().optional(),
  delegationsetid: DelegationSetId.optional(),
  hostedzonetype: z.literal('PrivateHostedZone').optional(),
  maxitems: maxItems(100),
});

export const ListHostedZonesByName = z.strictObject({
  dnsname: z.string().optional(),
  /** It tells zones of one name apart, and we have none. */
  hostedzoneid: z.string().optional(),
  maxitems: maxItems(100),
});

const TagKey = storableText(128).min(1);
const Tag = z.strictObject({ Key: TagKey, Value: storableText(256).default('') });
export type Tag = z.output<typeof Tag>;

export const ChangeTagsForResource = z.strictObject({
  AddTags: z.array(Tag).max(LIMITS.tagsPerZone).default([]),
  RemoveTagKeys: z.array(TagKey).max(LIMITS.tagsPerZone).default([]),
});

export const ListTagsForResources = z.strictObject({
  ResourceIds: z.array(z.string()).min(1).max(10),
});

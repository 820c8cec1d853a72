import * as z from 'zod';
import { ChangeId, Id, Timestamp } from './common.ts';
import { NodeStatus, ZoneRejection } from './propagation.ts';
import { Rollout } from './rollouts.ts';

export const STATUS_STREAM = 'TIDEMARK_STATUS';

/** Pass `*` for an id to match all of them. */
export const statusSubjects = {
  all: 'tidemark.status.>',
  resync: 'tidemark.status.resync',
  node: (nodeId: string): string => `tidemark.status.node.${nodeId}`,
  changed: (orgId: string, zoneId: string): string =>
    `tidemark.status.zone.${orgId}.${zoneId}.changed`,
  propagated: (orgId: string, zoneId: string): string =>
    `tidemark.status.zone.${orgId}.${zoneId}.propagated`,
} as const;

const everyEvent = { id: z.string().describe('The same on redelivery'), at: Timestamp };

// A name is missing in events of 0.1.0, and when its subject was deleted before the event was made.
const OptionalName = z.string().optional();
const zoneNames = { zone: OptionalName, org: OptionalName };

export const StatusChange = z.object({
  node_id: Id,
  from: NodeStatus.nullable().describe('Null when the node enters the list'),
  to: NodeStatus.nullable().describe('Null when the node leaves the list'),
  applied_version: z.int().nullable(),
  rejection: ZoneRejection.nullable(),
  node: OptionalName,
});
export type StatusChange = z.output<typeof StatusChange>;

export const RolloutChange = Rollout.pick({
  id: true,
  state: true,
  why: true,
  wave: true,
  version: true,
  withdrawn: true,
});
export type RolloutChange = z.output<typeof RolloutChange>;

export const ZoneChangedEvent = z.object({
  ...everyEvent,
  zone_id: Id,
  desired_version: z.int(),
  changes: z.array(StatusChange),
  // A field and not a subject of its own, which released subscribers could not read.
  rollout: RolloutChange.optional().describe('A rollout has moved on. `changes` is then empty'),
  ...zoneNames,
});
export type ZoneChangedEvent = z.output<typeof ZoneChangedEvent>;

const VersionRanges = z.array(z.object({ from: z.int(), to: z.int() })).default([]);

export const ZonePropagatedEvent = z.object({
  ...everyEvent,
  zone_id: Id,
  version: z.int(),
  took_ms: z.int(),
  change_id: ChangeId.nullable().default(null),
  undone: VersionRanges.describe('The earlier versions that it does not cover'),
  awaiting_certificate: VersionRanges.describe('Those of `undone` that a later event may cover'),
  empty_pools: z.array(z.string()).default([]).describe("The zone's pools that have no node"),
  drained: z.array(Id).default([]).describe('The first 1,000 nodes that were left out as drained'),
  ...zoneNames,
  drained_names: z.array(z.string()).optional(),
});
export type ZonePropagatedEvent = z.output<typeof ZonePropagatedEvent>;

export const NodeEvent = z.object({
  ...everyEvent,
  node_id: Id,
  event: z.enum(['online', 'offline', 'revoked', 'moved', 'lagging', 'synced']),
  node: OptionalName,
});
export type NodeEvent = z.output<typeof NodeEvent>;

export const ResyncEvent = z.object(everyEvent);
export type ResyncEvent = z.output<typeof ResyncEvent>;

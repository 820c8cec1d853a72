import * as z from 'zod';
import { NodeAddresses } from './addresses.ts';
import { Id, Maintenance, Timestamp } from './common.ts';
import { Explanation, NodeStatus, TimingInForce } from './propagation.ts';
import { RolloutState } from './rollouts.ts';

/** A node's status across its whole configuration. Zones that it rejects do not count here. */
export const FleetStatus = z.enum(['revoked', 'offline', 'synced', 'lagging', 'pending']);
export type FleetStatus = z.output<typeof FleetStatus>;

export const FleetRejection = z.object({
  zone_id: z.string(),
  zone: z.string().nullable(),
  org: z.string().nullable(),
  version: z.int(),
  serving_version: z.int().nullable(),
  reason: z.string(),
});

export const ZoneBehind = z.object({
  zone_id: Id,
  zone: z.string(),
  org: z.string().nullable(),
  status: NodeStatus,
  applied_version: z.int().nullable(),
  desired_version: z.int(),
  pending_since: Timestamp.nullable(),
});
export type ZoneBehind = z.output<typeof ZoneBehind>;

export const FleetNode = z.object({
  ...NodeAddresses.shape,
  node_id: Id,
  name: z.string(),
  pool: z.string(),
  status: FleetStatus,
  ...Explanation.shape,
  roles: z.array(z.string()),
  peers_in_service: z.int().describe("Its pool's other nodes that are neither drained nor revoked"),
  last_seen_at: Timestamp.nullable(),
  silent_seconds: z.int().describe('Counts only time in which gateways were recording polls'),
  pending_since: Timestamp.nullable(),
  lag_seconds: z.int().nullable(),
  changes_behind: z.int().nullable().describe('Null when it holds no known configuration'),
  rejected_count: z.int(),
  rejected: z.array(FleetRejection).describe('The first 10; all of them with `?node=`'),
  config_error: z.string().nullable(),
  agent_version: z.string().nullable(),
  capabilities: z.array(z.string()),
  cloned: z.boolean().describe("Two processes are polling with this node's token"),
  canary: z.boolean(),
  maintenance: Maintenance.nullable(),
  behind: z
    .array(ZoneBehind)
    .optional()
    .describe('With `?node=`: 100 of the zones that it lacks, by name'),
  behind_count: z.int().optional(),
  next_cursor: z.string().nullish().describe('For the next 100'),
});
export type FleetNode = z.output<typeof FleetNode>;

export const Fleet = z.object({
  timing: TimingInForce,
  summary: z.object({
    total: z.int(),
    synced: z.int(),
    pending: z.int(),
    lagging: z.int(),
    offline: z.int(),
    revoked: z.int(),
    rejecting: z.int().describe('Nodes that reject a zone, whatever their status'),
  }),
  nodes: z.array(FleetNode),
  rollouts: z
    .array(
      z.object({
        id: Id,
        org: z.string(),
        zone_id: Id,
        zone: z.string().nullable(),
        state: RolloutState,
      }),
    )
    .describe('The first 100 that are neither completed nor withdrawn, longest unchanged first'),
});
export type Fleet = z.output<typeof Fleet>;

export const FleetQuery = z.strictObject({
  node: z.string().optional().describe('One node, by id or name, in detail'),
  pool: z.string().toLowerCase().optional(),
  cursor: z.string().optional().describe('With `node`: its `next_cursor`'),
});
export type FleetQuery = z.output<typeof FleetQuery>;

import * as z from 'zod';
import { NodeAddresses } from './addresses.ts';
import {
  ChangeId,
  Id,
  Maintenance,
  QueryBoolean,
  QueryNumber,
  Timestamp,
  Version,
} from './common.ts';
import { DurationMs } from './duration.ts';
import { RolloutState } from './rollouts.ts';
import { Overwrite } from './zones.ts';

export const NodeStatus = z.enum([
  'revoked',
  'retiring',
  'offline',
  'converged',
  'lagging',
  'pending',
]);
export type NodeStatus = z.output<typeof NodeStatus>;

/** The order in which nodes are listed. */
export const STATUSES_BY_URGENCY: readonly NodeStatus[] = [
  'lagging',
  'offline',
  'pending',
  'retiring',
  'converged',
  'revoked',
];

export const NodeRole = z.enum(['dns', 'web']);
export type NodeRole = z.output<typeof NodeRole>;

/** Why something is as it is. Later releases add reasons. */
export const Explanation = z.object({
  reason: z.string().describe('For programs: an open set of values'),
  message: z.string().describe('For people'),
});
export type Explanation = z.output<typeof Explanation>;

export const ZoneRejection = z.object({ version: z.int(), reason: z.string() });
export type ZoneRejection = z.output<typeof ZoneRejection>;

export const PropagationNode = z.object({
  node_id: Id,
  name: z.string(),
  pool: z.string(),
  status: NodeStatus,
  ...Explanation.shape,
  blocks: z.boolean().describe('It holds the verdict back'),
  roles: z.array(z.string()).describe('`dns`, `web` or both'),
  evidence: z
    .string()
    .describe('What its confirmations rest on: `served`, `reloaded`, `written` or `reported`'),
  applied_version: z.int().nullable(),
  desired_version: z.int(),
  has_version: z
    .boolean()
    .describe('Its applied version is the one asked about, or descends from it'),
  pending_since: Timestamp.nullable(),
  lag_seconds: z.int().nullable(),
  lag_ms: z.int().nullable(),
  last_seen_at: Timestamp.nullable(),
  rejection: ZoneRejection.nullable(),
  config_error: z.string().nullable(),
  retired_in_version: z.int().nullable(),
  silent: z.boolean().describe('Offline, or would be if it were not retiring or revoked'),
  cloned: z
    .boolean()
    .describe('Two processes poll as this node, so it counts as having no version'),
  maintenance: Maintenance.nullable(),
  trial: Id.nullable().describe('The rollout whose edits it serves on top of its applied version'),
});
export type PropagationNode = z.output<typeof PropagationNode>;

export const PropagationSummary = z.object({
  serving: z.int().describe('Nodes that must serve the zone: all but retiring and revoked ones'),
  converged: z.int(),
  pending: z.int(),
  lagging: z.int(),
  offline: z.int(),
  retiring: z.int(),
  revoked: z.int(),
  drained: z.int().describe('Left out of the verdict, whatever their status'),
  slowest_node_id: Id.nullable(),
});
export type PropagationSummary = z.output<typeof PropagationSummary>;

export const WaitOutcome = z
  .enum(['done', 'waiting', 'no_nodes', 'superseded', 'deleted'])
  .describe(
    'How a wait for `version` stands. done: it is propagated and the nodes it retired have left. ' +
      'no_nodes: a role that the zone needs has no node in service. superseded: it will never be ' +
      'propagated, and `reason` says why. deleted: a later version deleted the zone',
  );
export type WaitOutcome = z.output<typeof WaitOutcome>;

export const TimingInForce = z.object({
  poll_interval_seconds: z.number(),
  lagging_after_seconds: z.number(),
  offline_after_seconds: z.number(),
});
export type TimingInForce = z.output<typeof TimingInForce>;

export const Propagation = z.object({
  zone_id: Id,
  zone: z.string(),
  kind: z.string().describe('`dns`, or `files` for a bundle'),
  desired_version: z.int(),
  desired_at: Timestamp.describe('When the desired version was made'),
  serial: z.int().nullable().describe('The SOA serial of the desired version'),
  pools: z.array(z.string()),
  empty_pools: z.array(z.string()).describe("The zone's pools that have no node"),
  deleted: z.boolean(),
  rollout: z
    .object({ id: Id, state: RolloutState })
    .nullable()
    .describe("The zone's latest rollout, until it is completed or withdrawn"),
  version: z.int().describe('The version that `propagated` and `outcome` speak of'),
  change_id: ChangeId.nullable().describe(
    "Of `version`. Null if it is unknown, or is not in the zone's history",
  ),
  propagated: z.boolean(),
  outcome: WaitOutcome,
  ...Explanation.shape,
  stuck: z.boolean().describe('It waits for something that needs attention'),
  caveats: z.array(Explanation).describe('What a yes leaves out'),
  ...Overwrite.shape,
  cached_until: Timestamp.nullable().describe(
    'Once propagated: until when resolvers may still give an answer that `version` replaced',
  ),
  undone_by: z.int().nullable().describe('The rollback that undid `version`'),
  undone_by_author: z.string().nullable(),
  change_lost: z
    .boolean()
    .describe('The change asked about is not in this history, as after a restore or a re-creation'),
  was_rejected: z
    .boolean()
    .describe('Some node rejects `version`, or did before it took that or a later one'),
  timing: TimingInForce,
  summary: PropagationSummary,
  nodes: z.array(PropagationNode).describe('Nodes with a problem first, then by name'),
});
export type Propagation = z.output<typeof Propagation>;

/** The `change` event of a stream: `nodes` holds only the rows that are new or differ. */
export const PropagationChange = Propagation.extend({ removed: z.array(Id) });
export type PropagationChange = z.output<typeof PropagationChange>;

export const ProbeTarget = NodeAddresses.extend({
  node_id: Id,
  name: z.string(),
  must_serve: z.boolean().describe('If not, the desired version took the zone from it'),
  serves_serial: z.boolean().describe('It serves the issued SOA serial, and not one of its own'),
  protocols: z
    .array(z.enum(['dns', 'http', 'https']))
    .describe('What it serves, going by its capabilities and addresses'),
});
export type ProbeTarget = z.output<typeof ProbeTarget>;

export const ProbeTargets = z.object({
  serial: z
    .int()
    .nullable()
    .describe('The one that the version was issued, if that is still known'),
  nodes: z.array(ProbeTarget),
});
export type ProbeTargets = z.output<typeof ProbeTargets>;

export const VerdictQuery = z.strictObject({
  version: QueryNumber.pipe(Version).optional().describe('Default: the desired version'),
  change_id: ChangeId.min(1)
    .max(100)
    .optional()
    .describe('As the change answered it. It implies `version`, and is safe across restores'),
  ignore_offline: QueryBoolean.default(false),
  role: NodeRole.optional().describe('Ask only about the nodes with this role'),
  pool: z
    .string()
    .max(100)
    .toLowerCase()
    .optional()
    .describe('Ask only about the nodes of this pool'),
});
export type VerdictQuery = z.output<typeof VerdictQuery>;

const StatusList = z
  .union([z.string(), z.array(z.string())])
  .transform((given) => [given].flat().flatMap((list) => list.split(',')))
  .pipe(z.array(NodeStatus));

export const PropagationQuery = VerdictQuery.extend({
  wait: DurationMs.default(0).describe('Seconds to hold the answer; more than 60 counts as 60'),
  until: z
    .enum(['propagated', 'outcome'])
    .default('propagated')
    .describe('What ends the hold: `propagated` is true, or `outcome` is not `waiting`'),
  status: StatusList.optional().describe('List only nodes with these statuses, comma-separated'),
  limit: QueryNumber.pipe(z.int()).optional().describe('List at most so many nodes'),
});
export type PropagationQuery = z.output<typeof PropagationQuery>;

import * as z from 'zod';
import { ChangeId, Id, Timestamp, Version } from './common.ts';
import { DurationMs } from './duration.ts';
import { LIMITS } from './limits.ts';
import {
  BakeMs,
  Check,
  CheckInput,
  DEFAULT_BAKE,
  DEFAULT_WAVES,
  WaveSizes,
} from './rollout-plan.ts';
import { ChangeZone, ZoneDiff } from './zones.ts';

export const StartRollout = ChangeZone.omit({
  now: true,
  add_pools: true,
  remove_pools: true,
}).extend({
  pools: z.never('cannot be staged; change the pools directly').optional(),
  waves: WaveSizes.prefault(DEFAULT_WAVES),
  bake: BakeMs.prefault(DEFAULT_BAKE).describe('How long a confirmed wave is watched'),
  manual: z.boolean().default(false).describe('Pause after each wave'),
  checks: z.array(CheckInput).max(LIMITS.checksPerRollout).default([]),
  replace: z.boolean().default(false).describe("Abort the zone's active rollout, if it has one"),
});
export type StartRollout = z.output<typeof StartRollout>;

export const RolloutQuery = z.strictObject({
  wait: DurationMs.default(0).describe(
    'Seconds to hold the answer until it is completed or withdrawn; more than 60 counts as 60',
  ),
});

export const RolloutState = z.enum(['running', 'paused', 'completed', 'aborted']);
export type RolloutState = z.output<typeof RolloutState>;

export const Gate = z.object({
  result: z
    .enum(['pending', 'passed', 'failed', 'inconclusive', 'skipped'])
    .describe('skipped: it had nothing to judge by, which neither stops a wave nor vouches for it'),
  detail: z.string(),
});
export type Gate = z.output<typeof Gate>;

export const RolloutWave = z.object({
  size: z.string().describe('As planned: a cumulative count or share'),
  nodes: z.array(z.string()).describe(`The nodes that it added; the first ${LIMITS.namedNodes}`),
  node_count: z.int().describe('0 if it is not reached yet, or earlier waves had covered it'),
  confirmed: z.int(),
  confirmed_in_ms: z.int().nullable(),
  gates: z.object({ applied: Gate, checks: Gate, traffic: Gate }).nullable(),
});
export type RolloutWave = z.output<typeof RolloutWave>;

export const Rollout = z.object({
  id: Id,
  zone_id: Id,
  zone: z.string(),
  state: RolloutState,
  why: z.string().nullable().describe('Why it is paused, or how it ended'),
  author: z.string(),
  reason: z.string().nullable(),
  created_at: Timestamp,
  ended_at: Timestamp.nullable(),
  base_version: Version.describe("The zone's version when it began"),
  diff: ZoneDiff,
  bake_seconds: z.number(),
  manual: z.boolean(),
  checks: z.array(Check),
  wave: z.int().describe('The last wave reached, from 1; 0 before the first'),
  waves: z.array(RolloutWave),
  bake_left_seconds: z.int().nullable().describe('Null unless a wave is baking'),
  other_nodes: z.int().nullable().describe("How many of the zone's nodes are in no wave"),
  version: Version.nullable().describe('Once it is completed'),
  change_id: ChangeId.nullable().describe('Of `version`'),
  withdrawn: z
    .boolean()
    .describe('It is aborted, and each node that may have had it has confirmed being without it'),
  withdrawn_in_ms: z.int().nullable(),
  withdrawing_from: z
    .array(z.string())
    .describe(`The nodes that \`withdrawn\` waits for; the first ${LIMITS.namedNodes}`),
  dry_run: z.boolean(),
  base_change_id: ChangeId.nullish().describe(
    'In a dry run: the `If-Match` that starts exactly this',
  ),
  notices: z.array(z.string()),
});
export type Rollout = z.output<typeof Rollout>;

/** Nothing more will happen to it. */
export function isFinished({ state, withdrawn }: Pick<Rollout, 'state' | 'withdrawn'>): boolean {
  return state === 'completed' || withdrawn;
}

export const SetRolloutPolicy = z.strictObject({ require_rollouts: z.boolean() });

export const RolloutPolicy = z.object({
  require_rollouts: z.boolean().describe('As set on this organisation or zone'),
  in_force: z.boolean().describe("For a zone, also true when its organisation's is set"),
});
export type RolloutPolicy = z.output<typeof RolloutPolicy>;

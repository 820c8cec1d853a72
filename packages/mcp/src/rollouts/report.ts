import { excerpt, type Gate, Rollout, RolloutWave } from '@tidemark/contracts';
import * as z from 'zod';
import { describeDiff } from '../zones/diff.ts';

const MOST_NODES = 10;

export const RolloutBrief = Rollout.pick({
  id: true,
  state: true,
  why: true,
  author: true,
  reason: true,
  created_at: true,
  ended_at: true,
  version: true,
  change_id: true,
  withdrawn: true,
});
export type RolloutBrief = z.output<typeof RolloutBrief>;

const Wave = RolloutWave.extend({
  nodes: z.array(z.string()).describe(`The first ${MOST_NODES} of \`node_count\``),
});

export const RolloutReport = Rollout.omit({ diff: true, dry_run: true, notices: true }).extend({
  changes: z.array(z.string()).describe('What it changes, in brief'),
  waves: z.array(Wave),
  withdrawing_from: z
    .array(z.string())
    .describe(`The first ${MOST_NODES} that \`withdrawn\` waits for`),
  withdrawing_count: z.int().describe('How many of those the server names, which is 1,000 at most'),
});
export type RolloutReport = z.output<typeof RolloutReport>;

export function toBrief(rollout: Rollout): RolloutBrief {
  const { why, reason } = rollout;
  return RolloutBrief.parse({
    ...rollout,
    why: why && excerpt(why),
    reason: reason && excerpt(reason),
  });
}

/** Restates the server's answer at a size that grows neither with the fleet nor with the change. */
export function toRolloutReport(rollout: Rollout): RolloutReport {
  return RolloutReport.parse({
    ...rollout,
    ...toBrief(rollout),
    changes: describeDiff(rollout.diff),
    checks: rollout.checks.map((check) => ({ ...check, path: excerpt(check.path) })),
    waves: rollout.waves.map(shortenWave),
    withdrawing_from: rollout.withdrawing_from.slice(0, MOST_NODES),
    withdrawing_count: rollout.withdrawing_from.length,
  });
}

function shortenWave({ nodes, gates, ...wave }: RolloutWave): RolloutWave {
  const shorten = ({ result, detail }: Gate): Gate => ({ result, detail: excerpt(detail) });
  return {
    ...wave,
    nodes: nodes.slice(0, MOST_NODES),
    gates: gates && {
      applied: shorten(gates.applied),
      checks: shorten(gates.checks),
      traffic: shorten(gates.traffic),
    },
  };
}

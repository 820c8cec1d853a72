import { Id, isFinished, type Rollout } from '@tidemark/contracts';
import * as z from 'zod';
import { type Tool, type ToolCall, ZoneArgument } from '../tool.ts';
import { describeBrief, describeRollout } from './describe.ts';
import { RolloutBrief, RolloutReport, toBrief, toRolloutReport } from './report.ts';

const PROPAGATION_LIMIT_MS = 5000;
const STALE_EVIDENCE =
  'The propagation service, which judges the gates, does not answer. The state is current, but ' +
  'the countdown, confirmations, gates and awaited nodes below may be out of date.';

const Question = z.strictObject({
  zone: ZoneArgument,
  rollout_id: Id.optional().describe('The one to show in detail. Default: the latest'),
  limit: z.int().min(1).max(20).default(5).describe('How many recent ones to list'),
});
const Answer = z.object({
  rollout: RolloutReport.nullable().describe('Null if the zone has none'),
  evidence_current: z.boolean().describe('False if its waves and countdown may be out of date'),
  recent: z.array(RolloutBrief).describe('Newest first'),
  has_older: z.boolean(),
});

export const zoneRollouts: Tool<typeof Question, typeof Answer> = {
  name: 'zone_rollouts',
  title: "Show a zone's rollouts",
  description:
    'A rollout tries a change on waves of nodes before it becomes a version. This shows a ' +
    "zone's latest rollout, or the given one, with its state, its waves and each gate's evidence, " +
    'and lists the recent ones, aborted ones too. A skipped gate has not passed.',
  input: Question,
  output: Answer,
  async run({ zone, rollout_id: id, limit }, call) {
    const { client, org, signal } = call;
    const params = { org, zone };
    const page = await client.call('listRollouts', { params, query: { limit }, signal });
    const rollout = id
      ? await client.call('getRollout', { params: { ...params, rollout: id }, signal })
      : page.items[0];
    const list = { recent: page.items.map(toBrief), has_older: page.next_cursor !== null };
    if (!rollout) {
      return {
        lines: ['The zone has no rollouts.'],
        data: { rollout: null, evidence_current: true, ...list },
      };
    }

    const report = toRolloutReport(rollout);
    const isCurrent = isFinished(rollout) || (await isPropagationUp(call, rollout));
    const lines = [
      ...(isCurrent ? [] : [STALE_EVIDENCE]),
      ...describeRollout(report),
      `Recent rollouts, newest first${list.has_older ? ' (there are older ones)' : ''}:`,
      ...list.recent.map(describeBrief),
    ];
    return { lines, data: { rollout: report, evidence_current: isCurrent, ...list } };
  },
};

/** Config answers with the evidence that propagation last gave it, however long ago that was. */
function isPropagationUp({ client, org, signal }: ToolCall, rollout: Rollout): Promise<boolean> {
  const request = { params: { org, zone: rollout.zone_id }, query: { limit: 0 } };
  const attempt = { signal, retries: 0, timeoutMs: PROPAGATION_LIMIT_MS };
  return client.call('getPropagation', { ...request, ...attempt }).then(
    () => true,
    () => false,
  );
}

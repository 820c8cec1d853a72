import { findOverwrite, isUndone, type OverwrittenBy, type WaitResult } from '@tidemark/client';
import { ChangeId, Overwrite, type Propagation, Version } from '@tidemark/contracts';
import * as z from 'zod';
import { NO_ANSWER, type Tool, ZoneArgument } from '../tool.ts';
import { quote } from '../words.ts';
import { Report, toReport } from './report.ts';
import { describeReport } from './verdict.ts';

/** MCP clients give up after 60 s. */
const LONGEST_WAIT_SECONDS = 45;

const Question = z.strictObject({
  zone: ZoneArgument,
  version: Version.optional().describe('Default: the latest version'),
  change_id: ChangeId.optional().describe('As the change, or an earlier call, answered it'),
});
const Answer = Report.extend(Overwrite.shape);

export const zonePropagation: Tool<typeof Question, typeof Answer> = {
  name: 'zone_propagation',
  title: 'Has the change reached every node?',
  description:
    "Tells whether a zone's last change, or the given version, is being served by every edge " +
    'node right now. If not, names the nodes that are behind and why. It also names what the ' +
    'verdict does not cover: drained nodes, pools with no node, and an unfinished rollout.',
  input: Question,
  output: Answer,
  async run({ zone, ...query }, { client, org, signal }) {
    const answer = await client.call('getPropagation', { params: { org, zone }, query, signal });
    const overwritten_by = await findOverwrite(client, org, answer, { signal });
    const report = toReport(answer);
    return {
      lines: [...describeReport(report), ...describeOverwrite(overwritten_by, report)],
      data: { ...report, overwritten_by },
    };
  },
};

const WaitQuestion = Question.extend({
  timeout_seconds: z
    .number()
    .min(0)
    .default(LONGEST_WAIT_SECONDS)
    .describe(`More than ${LONGEST_WAIT_SECONDS} counts as ${LONGEST_WAIT_SECONDS}`),
});
const WaitReport = Answer.extend({ timed_out: z.boolean() });

export const waitForPropagation: Tool<typeof WaitQuestion, typeof WaitReport> = {
  name: 'wait_for_propagation',
  title: 'Wait for a change to reach every node',
  description:
    `Waits up to ${LONGEST_WAIT_SECONDS} seconds for a zone's last change, or the given version, ` +
    'to be served by every edge node, then answers as zone_propagation does. If `timed_out` is ' +
    'true, call it again with the same `version` and `change_id` to wait longer. It does not ' +
    'wait for a rollout, whose change is not a version yet.',
  input: WaitQuestion,
  output: WaitReport,
  async run(question, { client, org, signal, reportProgress }) {
    const { zone, version, change_id: changeId, timeout_seconds } = question;
    const timeoutMs = Math.min(timeout_seconds, LONGEST_WAIT_SECONDS) * 1000;
    const startedMs = performance.now();
    // Progress must only grow, which a count of nodes does not.
    function onProgress({ summary }: Propagation): void {
      const drained = summary.drained > 0 ? `; ${summary.drained} drained` : '';
      const message = `${summary.converged} of ${summary.serving} nodes converged${drained}`;
      const elapsedMs = performance.now() - startedMs;
      if (elapsedMs < timeoutMs) reportProgress(elapsedMs, timeoutMs, message);
    }

    const options = { org, zone, version, changeId, timeoutMs, signal, onProgress };
    const result = await client.waitForPropagation(options);
    const report = toReport(freshAnswer(result));
    const overwritten_by = ('overwrittenBy' in result && result.overwrittenBy) || null;
    return {
      lines: [
        ...describeReport(report),
        ...describeOverwrite(overwritten_by, report),
        ...describeEnd(result, report),
      ],
      data: { ...report, overwritten_by, timed_out: result.outcome === 'timeout' },
    };
  },
};

/** An answer from before an outage is not reported as the current state. */
function freshAnswer(result: WaitResult): Propagation {
  if (result.outcome !== 'timeout') return result.answer;
  if (result.error === null && result.answer !== null) return result.answer;
  throw result.error ?? new Error(NO_ANSWER);
}

function describeOverwrite(later: OverwrittenBy, { version, was_rejected }: Report): string[] {
  if (!later) return [];
  const overwrite = `version ${later.version}, by ${quote(later.author)}, changed the same setting or record set again`;
  if (!was_rejected) return [`But ${overwrite}.`];
  return [`But do not call it live: a node rejected version ${version}, and then ${overwrite}.`];
}

function describeEnd({ outcome }: WaitResult, report: Report): string[] {
  if (outcome === 'timeout') {
    const changeId = report.change_id ? ` and change_id "${report.change_id}"` : '';
    return [`Time ran out. To wait on, call again with version ${report.version}${changeId}.`];
  }
  const isExplained = outcome !== 'superseded' || isUndone(report);
  return isExplained ? [] : ['The wait ended because the zone changed again.'];
}

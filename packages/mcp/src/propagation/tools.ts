import type { WaitResult } from '@tidemark/client';
import { ChangeId, NodeRole, type Propagation, Version } from '@tidemark/contracts';
import * as z from 'zod';
import { NO_ANSWER, type Tool, ZoneArgument } from '../tool.ts';
import { describeReport, Report, toReport } from './report.ts';

/** MCP clients give up after 60 s. */
const LONGEST_WAIT_SECONDS = 45;

const Question = z.strictObject({
  zone: ZoneArgument,
  version: Version.optional().describe('Default: the latest version'),
  change_id: ChangeId.optional().describe('As the change, or an earlier call, answered it'),
  role: NodeRole.optional().describe('Ask only about the DNS or the web nodes'),
  pool: z.string().optional().describe('Ask only about the nodes of this pool'),
});

export const zonePropagation: Tool<typeof Question, typeof Report> = {
  name: 'zone_propagation',
  title: 'Has the change reached every node?',
  description:
    "Tells whether a zone's last change, or the given version, is being served by every edge " +
    'node right now. If not, names the nodes that are behind and why. It also names what the ' +
    'verdict does not cover: drained nodes, pools with no node, and an unfinished rollout.',
  input: Question,
  output: Report,
  async run({ zone, ...query }, { client, org, signal }) {
    const answer = await client.call('getPropagation', { params: { org, zone }, query, signal });
    const report = toReport(answer);
    return { lines: describeReport(report), data: report };
  },
};

const WaitQuestion = Question.extend({
  timeout_seconds: z
    .number()
    .min(0)
    .default(LONGEST_WAIT_SECONDS)
    .describe(`More than ${LONGEST_WAIT_SECONDS} counts as ${LONGEST_WAIT_SECONDS}`),
});
const WaitReport = Report.extend({ timed_out: z.boolean() });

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
    const { zone, version, change_id: changeId, timeout_seconds, role, pool } = question;
    const timeoutMs = Math.min(timeout_seconds, LONGEST_WAIT_SECONDS) * 1000;
    const startedMs = performance.now();
    // Progress must only grow, which a count of nodes does not.
    function onProgress({ summary }: Propagation): void {
      const drained = summary.drained > 0 ? `; ${summary.drained} drained` : '';
      const message = `${summary.converged} of ${summary.serving} nodes converged${drained}`;
      const elapsedMs = performance.now() - startedMs;
      if (elapsedMs < timeoutMs) reportProgress(elapsedMs, timeoutMs, message);
    }

    const options = { org, zone, version, changeId, role, pool, timeoutMs, signal, onProgress };
    const result = await client.waitForPropagation(options);
    const report = toReport(freshAnswer(result));
    const timed_out = result.outcome === 'timeout';
    const lines = [...describeReport(report), ...(timed_out ? [howToWaitOn(report)] : [])];
    return { lines, data: { ...report, timed_out } };
  },
};

/** An answer from before an outage is not reported as the current state. */
function freshAnswer(result: WaitResult): Propagation {
  if (result.outcome !== 'timeout') return result.answer;
  if (result.error === null && result.answer !== null) return result.answer;
  throw result.error ?? new Error(NO_ANSWER);
}

function howToWaitOn({ version, change_id }: Report): string {
  const changeId = change_id ? ` and change_id "${change_id}"` : '';
  return `Time ran out. To wait on, call again with version ${version}${changeId}.`;
}

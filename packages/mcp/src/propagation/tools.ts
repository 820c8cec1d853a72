import type { WaitResult } from '@tidemark/client';
import { type Propagation, Version } from '@tidemark/contracts';
import * as z from 'zod';
import { NO_ANSWER, type Tool, ZoneArgument } from '../tool.ts';
import { describeReport, Report, toReport } from './report.ts';

/** MCP clients give up after 60 s. */
const LONGEST_WAIT_SECONDS = 45;

const Question = z.strictObject({
  zone: ZoneArgument,
  version: Version.optional().describe('Default: the latest version'),
});

export const zonePropagation: Tool<typeof Question, typeof Report> = {
  name: 'zone_propagation',
  title: 'Has the change reached every node?',
  description:
    "Tells whether a zone's last change, or the given version, is being served by every edge " +
    'node right now. If not, names the nodes that are behind and why.',
  input: Question,
  output: Report,
  async run({ zone, version }, { client, org, signal }) {
    const options = { params: { org, zone }, query: { version }, signal };
    const report = toReport(await client.call('getPropagation', options));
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
    'true, call it again with the same `version` to wait longer.',
  input: WaitQuestion,
  output: WaitReport,
  async run({ zone, version, timeout_seconds }, { client, org, signal, reportProgress }) {
    const timeoutMs = Math.min(timeout_seconds, LONGEST_WAIT_SECONDS) * 1000;
    const startedMs = performance.now();
    // Progress must only grow, which a count of nodes does not.
    function onProgress({ summary }: Propagation): void {
      const message = `${summary.converged} of ${summary.serving} nodes converged`;
      const elapsedMs = performance.now() - startedMs;
      if (elapsedMs < timeoutMs) reportProgress(elapsedMs, timeoutMs, message);
    }

    const options = { org, zone, version, timeoutMs, signal, onProgress };
    const result = await client.waitForPropagation(options);
    const report = toReport(freshAnswer(result));
    return {
      lines: [...describeReport(report), ...describeEnd(result, report.version)],
      data: { ...report, timed_out: result.outcome === 'timeout' },
    };
  },
};

/** An answer from before an outage is not passed off as the present. */
function freshAnswer(result: WaitResult): Propagation {
  if (result.outcome !== 'timeout') return result.answer;
  if (result.error === null && result.answer !== null) return result.answer;
  throw result.error ?? new Error(NO_ANSWER);
}

function describeEnd({ outcome }: WaitResult, version: number): string[] {
  if (outcome === 'timeout')
    return [`Time ran out. To wait on, call again with version ${version}.`];
  if (outcome === 'superseded') return ['The wait ended because the zone changed again.'];
  return [];
}

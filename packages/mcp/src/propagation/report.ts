import { nodesBehind, reportsFault } from '@tidemark/client';
import { Propagation, PropagationNode } from '@tidemark/contracts';
import * as z from 'zod';
import { count, excerpt, quote } from '../words.ts';

const MOST_NODES = 10;

const NodeBehind = PropagationNode.pick({
  node_id: true,
  name: true,
  pool: true,
  status: true,
  applied_version: true,
  lag_seconds: true,
  last_seen_at: true,
  rejection: true,
  config_error: true,
  cloned: true,
}).extend({ why: z.string() });
type NodeBehind = z.output<typeof NodeBehind>;

export const Report = Propagation.omit({ nodes: true, timing: true }).extend({
  behind_count: z.int().describe('Nodes that have yet to confirm this version'),
  behind: z.array(NodeBehind).describe(`The first ${MOST_NODES}, those that report a fault first`),
});
export type Report = z.output<typeof Report>;

/** Restates the server's answer at a size that does not grow with the fleet. */
export function toReport(answer: Propagation): Report {
  // No node is to blame for a version that does not exist.
  const behind = answer.version > answer.desired_version ? [] : nodesBehind(answer);
  const faultsFirst = behind.toSorted((a, b) => Number(reportsFault(b)) - Number(reportsFault(a)));
  return Report.parse({
    ...answer,
    behind_count: behind.length,
    behind: faultsFirst.slice(0, MOST_NODES).map(toNodeBehind),
  });
}

/** The verdict in one sentence, then a line for each node that is named. */
export function describeReport(report: Report): string[] {
  const lines = report.behind.map(({ name, status, why }) => `- ${name} (${status}): ${why}`);
  const unnamed = report.behind_count - report.behind.length;
  if (unnamed > 0) lines.push(`- and ${unnamed} more; in all ${countStatuses(report)}`);
  return [verdict(report), ...lines];
}

function verdict(report: Report): string {
  const subject = `version ${report.version} of ${report.zone}`;
  const latest = report.desired_version;
  const afterword = report.version < latest ? ` The latest version is ${latest}.` : '';
  if (!report.propagated) return `No: ${subject} is not propagated; ${whyNot(report)}.${afterword}`;

  const { serving, retiring } = report.summary;
  const evidence =
    report.pools.length === 0
      ? `${describeWithdrawal(report)}, and no node serves it any more`
      : `every node that must serve it has confirmed it or a later one (${serving} of ${serving})`;
  const leaving = retiring > 0 ? ` Still to drop the zone: ${count(retiring, 'node')}.` : '';
  return `Yes: ${subject} is propagated; ${evidence}.${leaving}${afterword}`;
}

function whyNot(report: Report): string {
  const { version, desired_version: latest, summary } = report;
  if (report.change_lost) {
    return "that change is not in the zone's history, as after a restore or a re-creation";
  }
  if (report.undone_by) {
    const author = quote(report.undone_by_author ?? '');
    return `it was undone by version ${report.undone_by}, a rollback by ${author}`;
  }
  if (version > latest) return `it does not exist yet, and the latest version is ${latest}`;
  if (report.pools.length === 0) {
    const state = describeWithdrawal(report);
    if (summary.retiring === 0) return state;
    return `${state}, and ${count(summary.retiring, 'node')} may still serve it`;
  }
  if (summary.serving === 0) return `there is no node in its pools (${report.pools.join(', ')})`;
  return `it is waiting for ${count(report.behind_count, 'node')} (${summary.serving} must serve it)`;
}

function describeWithdrawal({ deleted }: Report): string {
  return deleted ? 'the zone is deleted' : 'the zone has no pools';
}

function countStatuses({ summary }: Report): string {
  return (['lagging', 'offline', 'pending', 'retiring', 'converged'] as const)
    .filter((status) => summary[status] > 0)
    .map((status) => `${summary[status]} ${status}`)
    .join(', ');
}

function toNodeBehind(node: PropagationNode): NodeBehind {
  const { rejection, config_error: error } = node;
  return {
    ...node,
    rejection: rejection && { ...rejection, reason: excerpt(rejection.reason) },
    config_error: error && excerpt(error),
    why: whyBehind(node),
  };
}

function whyBehind(node: PropagationNode): string {
  const { rejection, config_error: error, applied_version: applied } = node;
  const facts: string[] = [];
  if (node.silent) {
    facts.push(node.last_seen_at ? `silent since ${node.last_seen_at}` : 'no poll on record');
  }
  if (node.cloned) facts.push('is cloned: two processes poll with its token');
  if (rejection) facts.push(`rejected version ${rejection.version}: ${quote(rejection.reason)}`);
  if (error !== null) facts.push(`reports an error: ${quote(error)}`);
  if (node.status === 'retiring') facts.push('has not confirmed that it dropped the zone');
  else facts.push(applied === null ? 'has confirmed no version' : `has version ${applied}`);
  if (node.pending_since !== null) facts.push(`behind for ${node.lag_seconds} s`);
  return facts.join('; ');
}

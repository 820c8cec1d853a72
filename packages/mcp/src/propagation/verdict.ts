import { count, quote } from '../words.ts';
import { describeCaveats } from './caveats.ts';
import type { Report } from './report.ts';

/** The verdict in one sentence, a line for each node that is behind, and what it does not cover. */
export function describeReport(report: Report): string[] {
  const lines = report.behind.map(({ name, status, why }) => `- ${name} (${status}): ${why}`);
  const unnamed = report.behind_count - report.behind.length;
  if (unnamed > 0) lines.push(`- and ${unnamed} more; in all ${countStatuses(report)}`);
  return [verdict(report), ...lines, ...describeCaveats(report)];
}

function verdict(report: Report): string {
  const subject = `version ${report.version} of ${report.zone}`;
  const latest = report.desired_version;
  const afterword = report.version < latest ? ` The latest version is ${latest}.` : '';
  if (!report.propagated) return `No: ${subject} is not propagated; ${whyNot(report)}.${afterword}`;

  const { retiring } = report.summary;
  const leaving = retiring > 0 ? ` Still to drop the zone: ${count(retiring, 'node')}.` : '';
  return `Yes: ${subject} is propagated; ${whyYes(report)}.${leaving}${afterword}`;
}

function whyYes(report: Report): string {
  const { counted, summary } = report;
  if (report.pools.length === 0) {
    // A removal is propagated without the drained nodes, so only those can still be retiring.
    const nodes = summary.retiring > 0 ? 'undrained node' : 'node';
    return `${describeWithdrawal(report)}, and no ${nodes} serves it any more`;
  }
  if (counted === 0)
    return 'every node is drained, and at least one has confirmed it or a later one';
  const nodes = counted < summary.serving ? 'undrained node' : 'node';
  return `every ${nodes} that must serve it has confirmed it or a later one (${counted} of ${counted})`;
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
  if (report.counted === 0) return 'every node is drained, and one must be online and confirm it';
  const basis = report.counted < summary.serving ? ', not counting the drained' : '';
  return `it is waiting for ${count(report.behind_count, 'node')} (${report.counted} must serve it${basis})`;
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

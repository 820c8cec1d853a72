import {
  describeCaches,
  isUndone,
  nodesDrained,
  type OverwrittenBy,
  problemsFirst,
} from '@tidemark/client';
import {
  type Maintenance,
  type Propagation,
  type PropagationNode,
  printable,
} from '@tidemark/contracts';
import {
  count,
  countHidden,
  countStatuses,
  formatDuration,
  formatSeconds,
  listNames,
  NONE,
  statusCell,
} from '../terminal/format.ts';
import type { Colors } from '../terminal/output.ts';
import { alignColumns, type Cell, formatTable, indent } from '../terminal/table.ts';

const HEADINGS = ['NODE', 'STATUS', 'APPLIED', 'PENDING', 'LAG', 'LAST POLL', 'POOL', ''];

/** What the node's polls show to be wrong; empty when nothing is. */
export function reportedProblem(node: PropagationNode): string {
  const { rejection, config_error: error } = node;
  const problems: string[] = [];
  if (node.cloned) problems.push('is cloned: two processes poll with its token');
  if (rejection) problems.push(`rejected version ${rejection.version}: ${rejection.reason}`);
  if (error !== null) problems.push(`cannot apply its configuration: ${error}`);
  return problems.join('; ');
}

export function describeMaintenance({ until, reason }: Maintenance): string {
  return `drained until ${until}${reason ? ` (${reason})` : ''}`;
}

/** The last column of a node's row. */
export function remarksOn(node: PropagationNode): string {
  const drained = node.maintenance && describeMaintenance(node.maintenance);
  const trial = node.trial && "serves a rollout's trial on top";
  return [reportedProblem(node), drained, trial].filter(Boolean).join('; ');
}

export function describeEmptyPools(pools: string[]): string {
  const subject = pools.length === 1 ? `Pool ${pools[0]} has` : `Pools ${pools.join(', ')} have`;
  return `${subject} no node, so nothing is served there.`;
}

/** What a verdict does not cover, a sentence for each. */
export function caveatsOf(answer: Propagation, all?: boolean): string[] {
  const drained = nodesDrained(answer).map(({ name }) => name);
  const caveats: string[] = [];
  if (drained.length > 0) {
    caveats.push(`Left out ${count(drained.length, 'drained node')}: ${listNames(drained, all)}.`);
  }
  // A 0.1.0 server does not send it, and with no node at all the verdict itself says so.
  if (answer.empty_pools?.length && answer.summary.serving > 0) {
    caveats.push(describeEmptyPools(answer.empty_pools));
  }
  const { rollout } = answer;
  if (rollout) {
    const state = rollout.state === 'aborted' ? 'being withdrawn' : rollout.state;
    caveats.push(
      `A rollout is ${state}, so some nodes may serve its trial on top; \`rollouts show\` tells more.`,
    );
  }
  return caveats.map(printable);
}

export function whyBehind(node: PropagationNode): string {
  const problem = reportedProblem(node);
  if (node.status === 'retiring' && node.pending_since === null && !problem) {
    return 'may hold the zone from before a restart or a restore; it must poll, be revoked, or be left out with --ignore-offline';
  }
  if (node.silent) {
    const silence = node.last_seen_at ? `last polled at ${node.last_seen_at}` : 'no poll on record';
    return problem ? `${silence}; ${problem}` : silence;
  }
  if (problem) return problem;
  if (node.status === 'retiring') return 'has not confirmed that it stopped serving the zone';
  const version = node.applied_version === null ? 'no version' : `version ${node.applied_version}`;
  if (node.pending_since === null) return `has confirmed ${version}`;
  return `has confirmed ${version}; behind for ${formatSeconds(node.lag_seconds)}`;
}

export function formatNodesBehind(
  colors: Colors,
  behind: PropagationNode[],
  mostRows: number,
  hint?: string,
): string[] {
  const nodes = problemsFirst(behind);
  const rows = nodes
    .slice(0, mostRows)
    .map((node) => [node.name, statusCell(colors, node.status), whyBehind(node)]);
  return indent([...alignColumns(rows), ...countHidden(nodes.slice(mostRows), hint)]);
}

export function nodeRow(colors: Colors, node: PropagationNode): Cell[] {
  return [
    node.name,
    statusCell(colors, node.status),
    String(node.applied_version ?? NONE),
    node.pending_since === null ? NONE : formatSeconds(node.lag_seconds),
    node.lag_ms === null ? NONE : formatDuration(node.lag_ms),
    node.last_seen_at ?? 'never',
    node.pool,
    remarksOn(node),
  ];
}

/** Scripts written for OpenWAF Cloud read the Spanish line. */
export function desiredVersionLine(answer: Propagation, isOpenWaf: boolean): string {
  return `${isOpenWaf ? 'Versión deseada' : 'Desired version'}: ${answer.desired_version}`;
}

export function formatNodeTable(colors: Colors, nodes: PropagationNode[]): string[] {
  if (nodes.length === 0) return [];
  const rows = nodes.map((node) => nodeRow(colors, node));
  return formatTable(colors, HEADINGS, rows);
}

/** For an answer of which `isUndone` holds. */
export function whyUndone({ undone_by: version, undone_by_author: author }: Propagation): string {
  if (version) return `it was undone by version ${version}, a rollback by ${author}`;
  return "that change is not in the zone's history, as after a restore or a re-creation";
}

export function describeOverwrite({ version, author }: NonNullable<OverwrittenBy>): string {
  return `version ${version}, by ${author}, changed the same setting or record set again`;
}

export function verdictLine(colors: Colors, answer: Propagation): string {
  return [verdictSentence(colors, answer), ...caveatsOf(answer), describeCaches(answer)]
    .filter(Boolean)
    .join(' ');
}

function verdictSentence(colors: Colors, answer: Propagation): string {
  const subject = `Version ${answer.version} of ${printable(answer.zone)}`;
  const verdict = answer.propagated ? colors.green('propagated') : colors.yellow('not propagated');
  if (isUndone(answer)) return `${subject} is ${verdict}: ${printable(whyUndone(answer))}.`;
  if (answer.pools.length === 0) {
    const state = answer.deleted ? 'the zone is deleted' : 'the zone has no pools';
    return `${subject} is ${verdict}: ${state}, ${count(answer.summary.retiring, 'node')} retiring.`;
  }
  const nodes =
    answer.summary.serving === 0 ? 'its pools have no node' : countStatuses(answer.nodes);
  return `${subject} is ${verdict}: ${nodes}.`;
}

import { nodesBehind } from '@tidemark/client';
import { count, type Propagation, type PropagationNode, printable } from '@tidemark/contracts';
import { formatDuration, MOST_ROWS, progressBar } from '../terminal/format.ts';
import type { Output } from '../terminal/output.ts';
import type { WaitSettings } from '../values.ts';
import { formatNodesBehind } from './describe.ts';

/** In a larger fleet, confirmations are counted instead of named. */
const MOST_NAMED_NODES = 100;
const LIVE_ROWS = 6;
const FAULTS = ['rejected', 'cloned', 'error'];

/** Returns a function that says what is new in each answer of a wait. */
export function waitProgress(output: Output, wait: WaitSettings): (answer: Propagation) => void {
  const { colors } = output;
  const { timeoutMs, all } = wait;
  const mostProblems = all ? Infinity : MOST_ROWS;
  const startedAt = performance.now();
  const problemsPrinted = new Set<string>();
  /** The ids of the nodes that those name. */
  const failing = new Set<string>();
  let before: Propagation | null = null;
  let lastCount = '';

  function confirmations(answer: Propagation): string[] {
    const known = new Set(before?.nodes.filter(isConfirmed).map((node) => node.node_id));
    return answer.nodes
      .filter((node) => isConfirmed(node) && !known.has(node.node_id))
      .sort((a, b) => (a.lag_ms ?? 0) - (b.lag_ms ?? 0))
      .map((node) => {
        // The lag is that of the desired version, which may be a later one by now.
        const lagMs = answer.desired_version === answer.version ? node.lag_ms : null;
        const took = lagMs === null ? '' : ` in ${formatDuration(lagMs)}`;
        const verb = failing.delete(node.node_id) ? 'recovered, and confirmed' : 'confirmed';
        return `${colors.green('✓')} ${printable(node.name)} ${verb} version ${node.applied_version}${took}`;
      });
  }

  function printProblem(node: PropagationNode): void {
    failing.add(node.node_id);
    const problem = printable(`${node.name} ${node.message}`);
    if (problemsPrinted.has(problem) || problemsPrinted.size > mostProblems) return;
    problemsPrinted.add(problem);
    const isOneTooMany = problemsPrinted.size > mostProblems;
    const text = isOneTooMany ? 'More nodes are failing; --all names them.' : problem;
    output.print(`${colors.red('✗')} ${text}`);
  }

  return (answer) => {
    if (answer.outcome === 'superseded') return;
    if (before === null && answer.outcome === 'waiting' && timeoutMs > 0) {
      const subject = `version ${answer.version} of ${answer.zone}`;
      output.printSentence(`Waiting up to ${formatDuration(timeoutMs)} for ${subject}.`);
    }
    if (answer.reason === 'awaiting_certificate' && answer.message !== before?.message) {
      output.printSentence(answer.message);
    }

    const behind = nodesBehind(answer);
    const confirmed = answer.nodes.filter(isConfirmed).length;
    const total = confirmed + behind.length;
    if (all || answer.nodes.length <= MOST_NAMED_NODES) {
      output.print([...confirmations(answer), ...departures(before, answer)]);
    } else if (!output.isTerminal) {
      const line = `${confirmed} of ${count(total, 'node')} confirmed`;
      if (line !== lastCount) output.print(line);
      lastCount = line;
    }
    for (const node of behind) if (FAULTS.includes(node.reason)) printProblem(node);
    before = answer;

    const clock = `${Math.floor((performance.now() - startedAt) / 1000)}s of ${formatDuration(timeoutMs)}`;
    output.live([
      `${progressBar(colors, confirmed, total)}  ${colors.dim(clock)}`,
      ...formatNodesBehind(colors, behind, LIVE_ROWS, ''),
    ]);
  };
}

function departures(before: Propagation | null, answer: Propagation): string[] {
  const statuses = new Map(answer.nodes.map((node) => [node.node_id, node.status]));
  return (before ? nodesBehind(before) : []).flatMap((node) => {
    const status = statuses.get(node.node_id);
    const name = printable(node.name);
    if (status === 'revoked') return [`- ${name} was revoked`];
    return status === undefined ? [`- ${name} left the zone's nodes`] : [];
  });
}

function isConfirmed({ status, has_version, blocks }: PropagationNode): boolean {
  return has_version && !blocks && !['revoked', 'retiring', 'offline'].includes(status);
}

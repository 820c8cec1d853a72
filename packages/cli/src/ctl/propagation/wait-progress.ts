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

/** Says what is new in each answer of a wait. */
export class WaitProgress {
  readonly #output: Output;
  readonly #options: WaitSettings;
  readonly #startedAt = performance.now();
  readonly #problemsPrinted = new Set<string>();
  /** The ids of the nodes that those name. */
  readonly #failing = new Set<string>();
  #confirmed = new Set<string>();
  #behind: PropagationNode[] | null = null;
  #lastCount = '';
  #lastMessage = '';

  constructor(output: Output, options: WaitSettings) {
    this.#output = output;
    this.#options = options;
  }

  get elapsedMs(): number {
    return performance.now() - this.#startedAt;
  }

  update(answer: Propagation): void {
    const output = this.#output;
    const { timeoutMs, all } = this.#options;
    if (answer.outcome === 'superseded') return;
    if (this.#behind === null && answer.outcome === 'waiting' && timeoutMs > 0) {
      const subject = `version ${answer.version} of ${printable(answer.zone)}`;
      output.print(`Waiting up to ${formatDuration(timeoutMs)} for ${subject}.`);
    }

    if (answer.reason === 'awaiting_certificate' && answer.message !== this.#lastMessage) {
      output.printSentence(answer.message);
    }
    this.#lastMessage = answer.message;

    const behind = nodesBehind(answer);
    const confirmed = answer.nodes.filter(isConfirmed);
    const total = confirmed.length + behind.length;
    if (all || answer.nodes.length <= MOST_NAMED_NODES) {
      output.print([...this.#confirmations(answer, confirmed), ...this.#departures(answer)]);
    } else if (!output.isTerminal) {
      const line = `${confirmed.length} of ${count(total, 'node')} confirmed`;
      if (line !== this.#lastCount) output.print(line);
      this.#lastCount = line;
    }
    output.print(this.#newProblems(behind));
    this.#behind = behind;
    this.#confirmed = new Set(confirmed.map((node) => node.node_id));

    const clock = `${Math.floor(this.elapsedMs / 1000)}s of ${formatDuration(timeoutMs)}`;
    output.live([
      `${progressBar(output.colors, confirmed.length, total)}  ${output.colors.dim(clock)}`,
      ...formatNodesBehind(output.colors, behind, LIVE_ROWS, ''),
    ]);
  }

  #confirmations(answer: Propagation, confirmed: PropagationNode[]): string[] {
    const tick = this.#output.colors.green('✓');
    return confirmed
      .filter((node) => !this.#confirmed.has(node.node_id))
      .sort((a, b) => (a.lag_ms ?? 0) - (b.lag_ms ?? 0))
      .map((node) => {
        // The lag is that of the desired version, which may be a later one by now.
        const lagMs = answer.desired_version === answer.version ? node.lag_ms : null;
        const took = lagMs === null ? '' : ` in ${formatDuration(lagMs)}`;
        const verb = this.#failing.delete(node.node_id) ? 'recovered, and confirmed' : 'confirmed';
        return `${tick} ${printable(node.name)} ${verb} version ${node.applied_version}${took}`;
      });
  }

  #departures(answer: Propagation): string[] {
    const statuses = new Map(answer.nodes.map((node) => [node.node_id, node.status]));
    return (this.#behind ?? []).flatMap((node) => {
      const status = statuses.get(node.node_id);
      const name = printable(node.name);
      if (status === 'revoked') return [`- ${name} was revoked`];
      return status === undefined ? [`- ${name} left the zone's nodes`] : [];
    });
  }

  #newProblems(behind: PropagationNode[]): string[] {
    const mostProblems = this.#options.all ? Infinity : MOST_ROWS;
    const lines: string[] = [];
    for (const node of behind) {
      if (!FAULTS.includes(node.reason)) continue;
      this.#failing.add(node.node_id);
      const problem = printable(`${node.name} ${node.message}`);
      if (this.#problemsPrinted.has(problem) || this.#problemsPrinted.size > mostProblems) continue;
      this.#problemsPrinted.add(problem);
      const isOneTooMany = this.#problemsPrinted.size > mostProblems;
      const text = isOneTooMany ? 'More nodes are failing; --all names them.' : problem;
      lines.push(`${this.#output.colors.red('✗')} ${text}`);
    }
    return lines;
  }
}

function isConfirmed({ status, has_version, blocks }: PropagationNode): boolean {
  return has_version && !blocks && !['revoked', 'retiring', 'offline'].includes(status);
}

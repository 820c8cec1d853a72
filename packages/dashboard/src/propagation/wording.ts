import {
  type Propagation,
  type PropagationNode,
  printable,
  type TimingInForce,
} from '@tidemark/contracts';
import type { NodeProblem } from '../nodes/node-table.tsx';
import type { Explanation } from '../nodes/status-help.tsx';
import { count, formatDuration, formatNumber } from '../ui/format.ts';

export function verdictHeadline({ version, propagated }: Propagation): string {
  return `Version ${version} is ${propagated ? 'propagated' : 'not propagated'}`;
}

/** Puts the server's verdict into words. The dashboard never computes a verdict itself. */
export function verdictReason(answer: Propagation): string {
  const { summary, pools, deleted, propagated } = answer;
  if (answer.change_lost) {
    return 'That change is not in the zone’s history, as after a restore or a re-creation.';
  }
  if (answer.undone_by) {
    const author = printable(answer.undone_by_author ?? '');
    return `It was undone by version ${answer.undone_by}, a rollback by ${author}.`;
  }
  if (answer.version > answer.desired_version) return 'It does not exist yet.';
  if (answer.outcome === 'deleted') return 'The zone was deleted.';
  const retiring = `${count(summary.retiring, 'node')} may still be serving it.`;
  if (pools.length === 0) {
    const state = deleted ? 'The zone is deleted' : 'The zone has no pools';
    return propagated ? `${state}, and no node serves it.` : `${state}, but ${retiring}`;
  }
  if (propagated && answer.was_rejected && answer.version < answer.desired_version) {
    return 'A node rejected it and then took a later version, which may have overwritten it. See History.';
  }
  if (propagated) {
    const done = 'Every node that must serve the zone has confirmed it.';
    return summary.retiring === 0 ? done : `${done} ${count(summary.retiring, 'node')} retiring.`;
  }
  if (summary.serving === 0) return 'The zone’s pools have no node to serve it.';

  const behind = (['pending', 'lagging', 'offline'] as const)
    .filter((status) => summary[status] > 0)
    .map((status) => `${formatNumber(summary[status])} ${status}`);
  const waitingFor = count(summary.serving - summary.converged, 'node');
  return `Waiting for ${waitingFor}: ${behind.join(', ')}.`;
}

export function problemsOf({ rejection, config_error, cloned }: PropagationNode): NodeProblem[] {
  const problems: NodeProblem[] = [];
  if (cloned) {
    const text =
      'Two processes are polling with this node’s token. It counts once one has stopped.';
    problems.push({ title: 'Cloned', text });
  }
  if (rejection) {
    problems.push({ title: `Rejected version ${rejection.version}`, text: rejection.reason });
  }
  if (config_error !== null) problems.push({ title: 'Configuration error', text: config_error });
  return problems;
}

export function explainStatuses(timing: TimingInForce): Explanation {
  const lagging = formatDuration(timing.lagging_after_seconds * 1000);
  const offline = formatDuration(timing.offline_after_seconds * 1000);
  const interval = formatDuration(timing.poll_interval_seconds * 1000);
  return {
    meanings: [
      ['converged', 'The node has reported that it applied the desired version.'],
      ['pending', `It has been behind for less than ${lagging}. That is normal after a change.`],
      [
        'lagging',
        `It has been behind for ${lagging} or more. Any reason it gave is under its row.`,
      ],
      ['offline', `It has been silent for more than ${offline}, or has never polled.`],
      [
        'retiring',
        'It need not serve the zone any more, but has not confirmed that it stopped. It leaves the list when it does.',
      ],
      ['revoked', 'It was removed from the fleet. It is listed until the node is deleted.'],
    ],
    footnote: `Nodes poll at least every ${interval}. A version is propagated when at least one node must serve the zone, and all that must have applied it and are not offline. Retiring and revoked nodes need not serve it.`,
  };
}

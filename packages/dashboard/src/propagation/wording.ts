import { describeCaches, nodesBehind, nodesDrained } from '@tidemark/client';
import {
  type Propagation,
  type PropagationNode,
  printable,
  type TimingInForce,
} from '@tidemark/contracts';
import { drainNote } from '../nodes/drain-note.ts';
import type { NodeNote } from '../nodes/node-table.tsx';
import type { Explanation } from '../nodes/status-help.tsx';
import { count, formatDuration, formatNumber, listNames } from '../ui/format.ts';

export function verdictHeadline({ version, propagated }: Propagation): string {
  return `Version ${version} is ${propagated ? 'propagated' : 'not propagated'}`;
}

/** Puts the server's verdict into words. The dashboard never computes a verdict itself. */
export function verdictReason(answer: Propagation): string {
  const { summary, pools, propagated } = answer;
  if (answer.change_lost) {
    return 'That change is not in the zone’s history, as after a restore or a re-creation.';
  }
  if (answer.undone_by) {
    const author = printable(answer.undone_by_author ?? '');
    return `It was undone by version ${answer.undone_by}, a rollback by ${author}.`;
  }
  if (answer.version > answer.desired_version) return 'It does not exist yet.';
  if (answer.outcome === 'deleted') return 'The zone was deleted.';
  if (pools.length === 0) return describeRemoval(answer);
  if (propagated && answer.was_rejected && answer.version < answer.desired_version) {
    return 'A node rejected it and then took a later version, which may have overwritten it. See History.';
  }
  if (propagated) {
    const done = describeConfirmations(answer);
    return summary.retiring === 0 ? done : `${done} ${count(summary.retiring, 'node')} retiring.`;
  }
  if (summary.serving === 0) return 'The zone’s pools have no node to serve it.';
  if (isAllDrained(answer)) return 'Every node is drained, and one must be online and confirm it.';
  return describeWait(answer);
}

export function mustServe({ status }: PropagationNode): boolean {
  return status !== 'retiring' && status !== 'revoked';
}

export function isAllDrained(answer: Propagation): boolean {
  const { serving } = answer.summary;
  return serving > 0 && nodesDrained(answer).filter(mustServe).length === serving;
}

function describeRemoval({ deleted, propagated, summary }: Propagation): string {
  const state = deleted ? 'The zone is deleted' : 'The zone has no pools';
  if (summary.retiring === 0) return propagated ? `${state}, and no node serves it.` : `${state}.`;
  // A removal is propagated without the drained nodes, so then only those are still retiring.
  const nodes = count(summary.retiring, propagated ? 'drained node' : 'node');
  return `${state}, but ${nodes} may still be serving it.`;
}

function describeConfirmations(answer: Propagation): string {
  if (isAllDrained(answer)) return 'Every node is drained, and at least one has confirmed it.';
  const nodes = answer.summary.drained > 0 ? 'undrained node' : 'node';
  return `Every ${nodes} that must serve the zone has confirmed it.`;
}

function describeWait(answer: Propagation): string {
  const behind = nodesBehind(answer).filter(mustServe);
  const byStatus = (['pending', 'lagging', 'offline'] as const).flatMap((status) => {
    const amount = behind.filter((node) => node.status === status).length;
    return amount > 0 ? `${formatNumber(amount)} ${status}` : [];
  });
  return `Waiting for ${count(behind.length, 'node')}: ${byStatus.join(', ')}.`;
}

/** What the verdict does not cover, a sentence for each. */
export function verdictCaveats(answer: Propagation): string[] {
  const { empty_pools: emptyPools, summary } = answer;
  const drained = nodesDrained(answer).map(({ name }) => name);
  const caveats: string[] = [];
  if (drained.length > 0) {
    caveats.push(
      `The verdict leaves out ${count(drained.length, 'drained node')}: ${listNames(drained)}.`,
    );
  }
  // With no node at all, the verdict itself says so.
  if (emptyPools.length > 0 && summary.serving > 0) {
    const names = emptyPools.join(', ');
    const subject = emptyPools.length === 1 ? `Pool ${names} has` : `Pools ${names} have`;
    caveats.push(`${subject} no node, so nothing is served there.`);
  }
  const caches = describeCaches(answer);
  return caches ? [...caveats, caches] : caveats;
}

export function notesOf(node: PropagationNode): NodeNote[] {
  const { rejection, config_error, cloned, maintenance } = node;
  const notes: NodeNote[] = [];
  if (cloned) {
    const text =
      'Two processes are polling with this node’s token. It counts once one has stopped.';
    notes.push({ title: 'Cloned', text });
  }
  if (rejection) {
    notes.push({ title: `Rejected version ${rejection.version}`, text: rejection.reason });
  }
  if (config_error !== null) notes.push({ title: 'Configuration error', text: config_error });
  if (maintenance) notes.push(drainNote(maintenance));
  return notes;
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
    footnote: `Nodes poll at least every ${interval}. A version is propagated when every node that must serve the zone has applied it and is not offline. Drained nodes are left out, but at least one node must confirm. Retiring and revoked nodes need not serve it. A node marked Trial serves a rollout’s edits on top of its applied version.`,
  };
}

import { reportsFault } from '@tidemark/client';
import type { PropagationNode, TimingInForce } from '@tidemark/contracts';
import { drainNote } from '../nodes/drain-note.ts';
import type { NodeNote } from '../nodes/node-table.tsx';
import type { Explanation } from '../nodes/status-help.tsx';
import { formatDuration } from '../ui/format.ts';

export function mustServe({ status }: PropagationNode): boolean {
  return status !== 'retiring' && status !== 'revoked';
}

/** The row's cells say as much. */
const PLAIN_REASONS = ['confirmed', 'behind', 'offline', 'revoked'];

export function notesOf(node: PropagationNode): NodeNote[] {
  const { reason, message, maintenance } = node;
  const isPlain = PLAIN_REASONS.includes(reason) && !reportsFault(node);
  return [
    ...(isPlain ? [] : [{ title: 'Why', text: `It ${message}` }]),
    ...(maintenance ? [drainNote(maintenance)] : []),
  ];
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
    footnote: `Nodes poll at least every ${interval}. Drained nodes are left out of the verdict. Retiring and revoked nodes need not serve it. A node marked Trial serves a rollout’s edits on top of its applied version.`,
  };
}

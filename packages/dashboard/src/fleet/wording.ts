import { type FleetNode, printable, type TimingInForce } from '@tidemark/contracts';
import { drainNote } from '../nodes/drain-note.ts';
import type { NodeNote } from '../nodes/node-table.tsx';
import type { Explanation } from '../nodes/status-help.tsx';
import { count, formatDuration } from '../ui/format.ts';

const REJECTIONS_SHOWN = 3;

export function notesOf(node: FleetNode): NodeNote[] {
  const notes: NodeNote[] = node.rejected.slice(0, REJECTIONS_SHOWN).map((rejection) => ({
    title: `Rejected version ${rejection.version} of ${printable(rejection.zone ?? rejection.zone_id)}`,
    text: rejection.reason,
  }));
  const more = node.rejected_count - notes.length;
  if (more > 0) {
    const text = `tidemark ctl nodes show ${node.name} lists them.`;
    notes.push({ title: `Rejected ${count(more, 'other zone')}`, text });
  }
  if (node.config_error !== null) {
    notes.push({ title: 'Configuration error', text: node.config_error });
  }
  if (node.cloned) {
    notes.push({ title: 'Cloned', text: 'Two processes are polling with this node’s token.' });
  }
  if (node.maintenance) notes.push(drainNote(node.maintenance));
  return notes;
}

export function explainStatuses(timing: TimingInForce): Explanation {
  const lagging = formatDuration(timing.lagging_after_seconds * 1000);
  const offline = formatDuration(timing.offline_after_seconds * 1000);
  return {
    meanings: [
      ['synced', 'The node has confirmed its pool’s latest configuration.'],
      ['pending', `It has been behind for less than ${lagging}.`],
      ['lagging', `It has been behind for ${lagging} or more.`],
      ['offline', `It has been silent for more than ${offline}, or has never polled.`],
      ['revoked', 'It was removed from the fleet. It is listed until the node is deleted.'],
    ],
    footnote:
      'These speak of a node’s configuration as a whole. A synced node can still reject single zones, which are listed under its row; it is behind on those. Rollouts take a canary first. A drained node keeps its status, but zones’ verdicts leave it out.',
  };
}

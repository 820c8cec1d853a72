import { count, type FleetNode, type TimingInForce } from '@tidemark/contracts';
import { drainNote } from '../nodes/drain-note.ts';
import type { NodeNote } from '../nodes/node-table.tsx';
import type { Status } from '../nodes/status.tsx';
import type { Explanation } from '../nodes/status-help.tsx';
import { formatDuration } from '../ui/format.ts';
import { spellDomain } from '../ui/user-text.tsx';

const REJECTIONS_SHOWN = 3;

const STATUS_BY_REASON: Record<string, Status> = {
  rejecting: 'rejecting',
  error: 'faulty',
  cloned: 'faulty',
};

export type ShownNode = Omit<FleetNode, 'status'> & { status: Status };

/** The API calls a node synced whatever it rejects or reports. It must not look well for that. */
export function toShown(node: FleetNode): ShownNode {
  // It is sent nothing, so its backlog would only grow.
  if (node.status === 'revoked') return { ...node, changes_behind: null };
  const isKeepingUp = node.status === 'synced' || node.status === 'pending';
  return { ...node, status: (isKeepingUp && STATUS_BY_REASON[node.reason]) || node.status };
}

export function notesOf(node: ShownNode): NodeNote[] {
  const notes: NodeNote[] = node.rejected.slice(0, REJECTIONS_SHOWN).map((rejection) => ({
    title: `Rejected version ${rejection.version} of ${spellDomain(rejection.zone ?? rejection.zone_id)}`,
    text: rejection.reason,
  }));
  const more = node.rejected_count - notes.length;
  if (more > 0) {
    const text = 'The node’s page lists them.';
    notes.push({ title: `Rejected ${count(more, 'other zone')}`, text });
  }
  return [...notes, ...ownNotesOf(node)];
}

/** Those that concern no single zone. */
function ownNotesOf({ config_error, cloned, message, maintenance }: ShownNode): NodeNote[] {
  const why = config_error !== null || cloned ? [{ title: 'Why', text: `It ${message}` }] : [];
  return maintenance ? [...why, drainNote(maintenance)] : why;
}

export function explainStatuses(timing: TimingInForce): Explanation {
  const lagging = formatDuration(timing.lagging_after_seconds * 1000);
  const offline = formatDuration(timing.offline_after_seconds * 1000);
  return {
    meanings: [
      ['synced', 'The node has confirmed its pool’s latest configuration.'],
      ['pending', `It has been behind for less than ${lagging}.`],
      ['rejecting', 'It keeps up, but refuses some zones, and is behind on those.'],
      ['faulty', 'It keeps up, but reports an error, or two processes poll with its token.'],
      ['lagging', `It has been behind for ${lagging} or more.`],
      ['offline', `It has been silent for more than ${offline}, or has never polled.`],
      ['revoked', 'It was removed from the fleet. It is listed until the node is deleted.'],
    ],
    footnote:
      'A node’s page lists the zones that it lacks or rejects. Rollouts take a canary first. A drained node keeps its status, but zones’ verdicts leave it out.',
  };
}

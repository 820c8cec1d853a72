import type { ZonePropagatedEvent } from '@tidemark/contracts';
import type { StatusChange, StatusEvent } from '@tidemark/events';
import { formatDuration } from '../ctl/terminal/format.ts';

/** One line for each thing that happened, each complete in itself so that it can be grepped. */
export function describeEvent(event: StatusEvent): string[] {
  return describeFacts(event).map((fact) => `${event.at} ${fact}`);
}

function describeFacts(event: StatusEvent): string[] {
  switch (event.kind) {
    case 'changed':
      return event.changes.map(
        (change) =>
          `zone ${event.zone_id} version ${event.desired_version}: ${describeChange(change)}`,
      );
    case 'propagated':
      return [
        `zone ${event.zone_id} version ${event.version}: propagated in ${formatDuration(event.took_ms)}${describeUndone(event)}`,
      ];
    case 'node':
      return [`node ${event.node_id} ${event.event}`];
    case 'resync':
      return ['resync: events were lost; read the API for the present state'];
  }
}

function describeUndone({ undone }: ZonePropagatedEvent): string {
  const ranges = undone.map(({ from, to }) => (from === to ? from : `${from}-${to}`));
  return ranges.length === 0 ? '' : `; undone: ${ranges.join(', ')}`;
}

function describeChange({ node_id, from, to, applied_version, rejection }: StatusChange): string {
  const move = from === to ? to : `${from ?? 'unlisted'} → ${to ?? 'unlisted'}`;
  const applied = applied_version === null ? '' : `, applied ${applied_version}`;
  const rejected = rejection ? `, rejected ${rejection.version}: ${rejection.reason}` : '';
  return `node ${node_id} ${move}${applied}${rejected}`;
}

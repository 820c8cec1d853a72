import type { ZonePropagatedEvent } from '@tidemark/contracts';
import type { RolloutChange, StatusChange, StatusEvent } from '@tidemark/events';
import { formatDuration } from '../ctl/terminal/format.ts';

/** One line for each thing that happened, each complete in itself so that it can be grepped. */
export function describeEvent(event: StatusEvent): string[] {
  return describeFacts(event).map((fact) => `${event.at} ${fact}`);
}

function describeFacts(event: StatusEvent): string[] {
  switch (event.kind) {
    case 'changed':
      if (event.rollout) return [`${nameZone(event)} ${describeRollout(event.rollout)}`];
      return event.changes.map(
        (change) =>
          `${nameZone(event)} version ${event.desired_version}: ${describeChange(change)}`,
      );
    case 'propagated':
      return [
        `${nameZone(event)} version ${event.version}: propagated in ${formatDuration(event.took_ms)}${describeCaveats(event)}`,
      ];
    case 'node':
      return [`node ${event.node ?? event.node_id} ${event.event}`];
    case 'resync':
      return ['resync: events were lost; read the API for the present state'];
  }
}

function nameZone({
  zone_id,
  zone,
  org,
}: Pick<ZonePropagatedEvent, 'zone_id' | 'zone' | 'org'>): string {
  return `zone ${zone ?? zone_id}${org ? ` (${org})` : ''}`;
}

function describeCaveats({
  undone,
  drained,
  drained_names,
  empty_pools,
}: ZonePropagatedEvent): string {
  const ranges = undone.map(({ from, to }) => (from === to ? from : `${from}-${to}`));
  const lists = {
    undone: ranges,
    'left out as drained': drained_names ?? drained,
    'pools with no node': empty_pools,
  };
  return Object.entries(lists)
    .map(([label, items]) => (items.length === 0 ? '' : `; ${label}: ${items.join(', ')}`))
    .join('');
}

function describeRollout({ id, state, why, wave, version, withdrawn }: RolloutChange): string {
  if (withdrawn) return `rollout ${id}: withdrawn`;
  const where = version === null ? `at wave ${wave}` : `as version ${version}`;
  return `rollout ${id}: ${state} ${where}${why === null ? '' : `. ${why}`}`;
}

function describeChange({
  node_id,
  node,
  from,
  to,
  applied_version,
  rejection,
}: StatusChange): string {
  const move = from === to ? to : `${from ?? 'unlisted'} → ${to ?? 'unlisted'}`;
  const applied = applied_version === null ? '' : `, applied ${applied_version}`;
  const rejected = rejection ? `, rejected ${rejection.version}: ${rejection.reason}` : '';
  return `node ${node ?? node_id} ${move}${applied}${rejected}`;
}

import { shortName } from '@tidemark/contracts';
import type { LogIndex } from '@tidemark/core';
import type { TaggedEvent } from './event.ts';

/** Adds the names behind an event's ids, for people. */
export function withNames(index: LogIndex, event: TaggedEvent): TaggedEvent {
  if (event.kind === 'resync') return event;
  const nameOf = (nodeId: string): string | undefined => index.nodes.byId(nodeId)?.name;
  if (event.kind === 'node')
    return { ...event, body: { ...event.body, node: nameOf(event.body.node_id) } };

  const zone = index.latestZone(event.body.zone_id);
  const names = {
    zone: zone && shortName(zone.name),
    org: zone && index.orgs.byId(zone.orgId)?.name,
  };
  if (event.kind === 'changed') {
    const changes = event.body.changes.map((change) =>
      Object.assign({}, change, { node: nameOf(change.node_id) }),
    );
    return { ...event, body: { ...event.body, ...names, changes } };
  }
  const drained_names = event.body.drained.map((id) => nameOf(id) ?? id);
  return { ...event, body: { ...event.body, ...names, drained_names } };
}

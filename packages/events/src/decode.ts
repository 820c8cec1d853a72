import {
  NodeEvent,
  ResyncEvent,
  statusSubjects,
  ZoneChangedEvent,
  ZonePropagatedEvent,
} from '@tidemark/contracts';

/** An event as it was published, plus what only its subject says: its kind and organisation. */
export type StatusEvent =
  | ({ kind: 'changed'; org_id: string } & ZoneChangedEvent)
  | ({ kind: 'propagated'; org_id: string } & ZonePropagatedEvent)
  | ({ kind: 'node' } & NodeEvent)
  | ({ kind: 'resync' } & ResyncEvent);

/** Throws for a message that is no status event, or is of a kind that a later release added. */
export function decodeEvent(subject: string, text: string): StatusEvent {
  const body: unknown = JSON.parse(text);
  const [, , , ownerId = '', zoneId = ''] = subject.split('.');
  switch (subject) {
    case statusSubjects.changed(ownerId, zoneId):
      return { kind: 'changed', org_id: ownerId, ...ZoneChangedEvent.parse(body) };
    case statusSubjects.propagated(ownerId, zoneId):
      return { kind: 'propagated', org_id: ownerId, ...ZonePropagatedEvent.parse(body) };
    case statusSubjects.node(ownerId):
      return { kind: 'node', ...NodeEvent.parse(body) };
    case statusSubjects.resync:
      return { kind: 'resync', ...ResyncEvent.parse(body) };
    default:
      throw new Error('its subject is not known');
  }
}

import { randomUUID } from 'node:crypto';
import {
  type NodeEvent,
  type ResyncEvent,
  statusSubjects,
  type ZoneChangedEvent,
  type ZonePropagatedEvent,
} from '@tidemark/contracts';

/** Only the subject and the body are published. status-tracker.ts makes the events. */
export type TaggedEvent = { subject: string } & (
  | { kind: 'node'; body: NodeEvent }
  | { kind: 'changed'; body: ZoneChangedEvent }
  | { kind: 'propagated'; body: ZonePropagatedEvent }
  | { kind: 'resync'; body: ResyncEvent }
);

/** For an event read back from the stream. Its kind is the subject's third word, or a zone's last. */
export function tagEvent(subject: string, body: TaggedEvent['body']): TaggedEvent {
  const [, , topic, , , zoneEvent] = subject.split('.');
  return { kind: topic === 'zone' ? zoneEvent : topic, subject, body } as TaggedEvent;
}

/** The fields that every event has. */
export function stamp(nowMs: number): { id: string; at: string } {
  return { id: randomUUID(), at: new Date(nowMs).toISOString() };
}

export function resyncEvent(nowMs: number): TaggedEvent {
  return { kind: 'resync', subject: statusSubjects.resync, body: stamp(nowMs) };
}

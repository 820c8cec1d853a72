import { randomUUID } from 'node:crypto';
import type {
  NodeEvent,
  ResyncEvent,
  ZoneChangedEvent,
  ZonePropagatedEvent,
} from '@tidemark/contracts';

export type EventBody = ZoneChangedEvent | ZonePropagatedEvent | NodeEvent | ResyncEvent;

export interface StatusEvent {
  subject: string;
  body: EventBody;
}

export function stamp(nowMs: number): { id: string; at: string } {
  return { id: randomUUID(), at: new Date(nowMs).toISOString() };
}

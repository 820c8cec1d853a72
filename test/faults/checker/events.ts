import { statusSubjects } from '@tidemark/contracts';
import type { Period, ReceivedEvent } from '../history.ts';

/** Without redeliveries. */
export function distinct(events: ReceivedEvent[]): ReceivedEvent[] {
  const seen = new Set<string>();
  return events.filter(({ body }) => !seen.has(body.id) && seen.add(body.id));
}

/** Those between two counts that were not delivered before. */
export function newEvents(
  events: ReceivedEvent[],
  fromCount: number,
  untilCount: number,
): ReceivedEvent[] {
  const received = distinct(events.slice(fromCount, untilCount));
  const newIds = new Set(received.map(({ body }) => body.id));
  for (const { body } of events.slice(0, fromCount)) newIds.delete(body.id);
  return received.filter(({ body }) => newIds.has(body.id));
}

/** Also keeps a `propagated` that was published again: it has its old id, but is a new claim. */
function publications(events: ReceivedEvent[]): ReceivedEvent[] {
  const seen = new Set<string>();
  return events.filter(({ body }) => {
    const key = `${body.id} ${body.at}`;
    return !seen.has(key) && seen.add(key);
  });
}

export function isResync({ subject }: ReceivedEvent): boolean {
  return subject === statusSubjects.resync;
}

/**
 * Gives each event the period that it may speak of. Events that were worked out together share
 * their `at`, and the facts for them were gathered after the batch before had been stamped.
 */
export function withPeriods(events: ReceivedEvent[]): (ReceivedEvent & Period)[] {
  let [previousBatchMs, batchMs] = [0, 0];
  return publications(events).map((event) => {
    const atMs = Date.parse(event.body.at);
    if (atMs !== batchMs) [previousBatchMs, batchMs] = [batchMs, atMs];
    return { ...event, fromMs: previousBatchMs, untilMs: event.receivedAtMs };
  });
}

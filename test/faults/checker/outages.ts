import { FOR_EVER_MS, type History, type NodeHistory, overlaps, type Period } from '../history.ts';
import { withPeriods } from './events.ts';
import type { Finding } from './truth.ts';

/** 502 is the ingress's, for a replica that has gone. A restore can take a zone, or bring one back. */
const EXPECTED_STATUSES = { poll: [502, 503], read: [502, 503, 404], write: [502, 503, 404, 409] };

/** From when it stopped trying until a poll of its own was next answered. */
function wasAway({ absences, polls }: NodeHistory, period: Period): boolean {
  return absences.some(({ fromMs, untilMs }) => {
    const back = polls.find((poll) => poll.isAnswered && poll.fromMs >= untilMs);
    return overlaps({ fromMs, untilMs: back?.untilMs ?? FOR_EVER_MS }, period);
  });
}

/** No `offline` event for a node that kept trying. */
export function falseOfflines({ events, nodes }: History): Finding[] {
  return withPeriods(events).flatMap((event) => {
    const { body } = event;
    if (!('node_id' in body) || body.event !== 'offline') return [];
    const node = nodes.find(({ id }) => id === body.node_id);
    if (node && wasAway(node, event)) return [];
    return [{ atMs: event.untilMs, detail: `${node?.name} kept trying and was called offline` }];
  });
}

/** An outage is a 503: never a 401 or 410, which would take an edge down, nor a 500. */
export function wrongFailures({ failures }: History): Finding[] {
  return failures
    .filter(({ request, status }) => !EXPECTED_STATUSES[request].includes(status))
    .map(({ atMs, request, status }) => ({ atMs, detail: `a ${request} got ${status}` }));
}

/** A replica ends only when it is told to, and after SIGTERM it ends cleanly. */
export function crashes({ exits }: History): Finding[] {
  return exits
    .filter(({ sent, code }) => sent === null || (sent === 'SIGTERM' && code !== 0))
    .map(({ replica, sent, code, untilMs }) => ({
      atMs: untilMs,
      detail: `${replica} ended with code ${code} ${sent ? `on ${sent}` : 'by itself'}`,
    }));
}

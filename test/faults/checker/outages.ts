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

/** A node that has never polled is listed as offline; its first listing proves that it has. */
function mayBeUnseen({ handed }: NodeHistory, period: Period): boolean {
  return period.fromMs <= (handed[0]?.atMs ?? FOR_EVER_MS);
}

interface OfflineClaim extends Period {
  source: string;
  nodeId: string;
  isRow: boolean;
}

function offlineClaimsOf({ answers, events }: History): OfflineClaim[] {
  const claims: OfflineClaim[] = [];
  for (const { body, via, fromMs, untilMs } of answers) {
    for (const { node_id: nodeId, status } of body?.nodes ?? []) {
      if (status !== 'offline') continue;
      claims.push({ source: `a ${via}`, nodeId, isRow: true, fromMs, untilMs });
    }
  }
  for (const { body, fromMs, untilMs } of withPeriods(events)) {
    const common = { source: `event ${body.id}`, fromMs, untilMs };
    if ('node_id' in body && body.event === 'offline') {
      claims.push({ ...common, nodeId: body.node_id, isRow: false });
    }
    for (const { node_id: nodeId, to } of 'changes' in body ? body.changes : []) {
      if (to === 'offline') claims.push({ ...common, nodeId, isRow: true });
    }
  }
  return claims;
}

/** No event and no answer calls a node offline that kept trying. */
export function falseOfflines(history: History): Finding[] {
  return offlineClaimsOf(history).flatMap((claim) => {
    const node = history.nodes.find(({ id }) => id === claim.nodeId);
    if (node && (wasAway(node, claim) || (claim.isRow && mayBeUnseen(node, claim)))) return [];
    const detail = `${node?.name} kept trying and ${claim.source} called it offline`;
    return [{ atMs: claim.untilMs, detail }];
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

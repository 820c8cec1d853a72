import { isDeepStrictEqual } from 'node:util';
import type { NodeStatus } from '@tidemark/contracts';
import type { History, ReceivedEvent } from '../history.ts';
import { distinct, isResync } from './events.ts';
import type { Finding } from './truth.ts';

/** What has been published since the last `resync`. */
class PublishedState {
  readonly #lastBySubject = new Map<string, ReceivedEvent['body']>();
  /** Only for nodes whose last event was `synced`: otherwise that event implies the `from`. */
  readonly #statusesByNode = new Map<string, Map<string, NodeStatus | null>>();

  /** Takes the event in, and returns what is wrong with its place. */
  add({ subject, body }: ReceivedEvent): string[] {
    const last = this.#lastBySubject.get(subject);
    this.#lastBySubject.set(subject, body);
    const found: string[] = [];
    if (last && last.at > body.at) found.push('is older than the one before');
    if (last && 'took_ms' in last && 'took_ms' in body && last.version >= body.version) {
      found.push(`says version ${body.version} is propagated after ${last.version}`);
    }
    if (last && 'changes' in last && 'changes' in body) {
      const [before, now] = [last.desired_version, body.desired_version];
      if (before > now) found.push(`speaks of version ${now} after ${before}`);
    }

    if ('node_id' in body) {
      if (body.event === 'synced') this.#statusesByNode.set(body.node_id, new Map());
      else this.#statusesByNode.delete(body.node_id);
    }
    for (const { node_id, from, to } of 'changes' in body ? body.changes : []) {
      const statuses = this.#statusesByNode.get(node_id);
      const last = statuses?.get(subject);
      if (last !== undefined && last !== from) {
        found.push(`takes node ${node_id} from ${from}, but it was left ${last}`);
      }
      statuses?.set(subject, to);
    }
    return found;
  }
}

/** A `propagated` event or a rollout's step that is published again keeps its id, but is timed afresh. */
function withoutTimes(body: ReceivedEvent['body']): object {
  if ('rollout' in body && body.rollout) return { ...body, at: null };
  return 'took_ms' in body ? { ...body, at: null, took_ms: null } : body;
}

/** Events follow on from one another, whichever replica publishes, and an id means one event. */
export function eventsOutOfOrder({ events }: History): Finding[] {
  const findings: Finding[] = [];
  const addViolation = ({ receivedAtMs, body }: ReceivedEvent, problem: string): void =>
    void findings.push({ atMs: receivedAtMs, detail: `event ${body.id} ${problem}` });

  const firstById = new Map(distinct(events).map(({ body }) => [body.id, withoutTimes(body)]));
  for (const event of events) {
    const isSame = isDeepStrictEqual(withoutTimes(event.body), firstById.get(event.body.id));
    if (!isSame) addViolation(event, 'has the id of another');
  }

  let published = new PublishedState();
  for (const event of distinct(events)) {
    if (isResync(event)) published = new PublishedState();
    for (const problem of published.add(event)) addViolation(event, problem);
  }
  return findings;
}

/** Only a round in which a store lost data may bring a `resync`; a publisher's death may not. */
export function needlessResyncs({ events, rounds }: History): Finding[] {
  return distinct(events)
    .filter(isResync)
    .flatMap(({ body }) => {
      const atMs = Date.parse(body.at);
      const round = rounds.findLast(({ startedAtMs }) => startedAtMs <= atMs);
      const isExcused = round?.faults.some((fault) => fault.losesData && fault.fromMs <= atMs);
      return isExcused ? [] : [{ atMs, detail: `resync ${body.id} came though no data was lost` }];
    });
}

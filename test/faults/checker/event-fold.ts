import type { NodeStatus, Propagation, ZoneRejection } from '@tidemark/contracts';
import type { History, LoggedZone, Reading, ReceivedEvent, Settlement } from '../history.ts';
import { isResync, newEvents } from './events.ts';

interface Row {
  status: NodeStatus | null;
  applied_version: number | null;
  rejection: ZoneRejection | null;
}

/** A node event speaks for every zone, until the zone's own events say more. */
type Published = Row | 'synced' | 'not synced';

/** What a subscriber believes of one zone. */
interface Belief {
  version: number;
  rows: Map<string, Published>;
}

function fold(zoneId: string, start: Propagation | undefined, events: ReceivedEvent[]): Belief {
  const belief: Belief = {
    version: start?.desired_version ?? 0,
    rows: new Map(start?.nodes.map((row) => [row.node_id, row])),
  };
  for (const { body } of events) {
    if ('node_id' in body) {
      const row = belief.rows.get(body.node_id);
      // Being synced says nothing of the zones that a node rejects.
      if (typeof row === 'object' && row.rejection) continue;
      belief.rows.set(body.node_id, body.event === 'synced' ? 'synced' : 'not synced');
    } else if ('changes' in body && body.zone_id === zoneId) {
      belief.version = body.desired_version;
      for (const change of body.changes) {
        belief.rows.set(change.node_id, { ...change, status: change.to });
      }
    }
  }
  return belief;
}

function inWords(row: Row | undefined): string {
  if (!row?.status) return 'not listed';
  const rejection = row.rejection ? `, rejecting ${row.rejection.version}` : '';
  return `${row.status} on ${row.applied_version}${rejection}`;
}

export interface Allowances {
  /** A version that is not compared may keep nodes from being called synced. */
  maySyncLater?: boolean;
}

/**
 * Only the node's `synced` event will correct this: its last event was another, or the subscriber
 * found it behind on a resync and has heard nothing since.
 */
function awaitsSynced(published: Published | undefined, reread: Row[]): boolean {
  if (published === 'not synced') return true;
  return reread.some((row) => row === published && row.status !== 'converged');
}

function compare(
  history: History,
  belief: Belief,
  answer: Propagation,
  isExcused: (published: Published | undefined) => boolean,
): string[] {
  const { zone } = answer;
  const found: string[] = [];
  for (const { id, name } of history.nodes) {
    const shown = answer.nodes.find((row) => row.node_id === id);
    const published = belief.rows.get(id);
    if (isExcused(published)) continue;
    const implied = shown ? `converged on ${belief.version}` : 'not listed';
    const believed = typeof published === 'string' ? published : inWords(published);
    if ((published === 'synced' ? implied : believed) === inWords(shown)) continue;
    found.push(`in ${zone} events leave ${name} ${believed}; the API has it ${inWords(shown)}`);
  }
  return found;
}

/**
 * The events, folded over the subscriber's last reading of the API, agree with the API. That
 * reading is the end of the round before, unless a `resync` made it read again.
 */
export function eventDisagreements(
  history: History,
  settlement: Settlement,
  previous: Reading = { atMs: 0, eventCount: 0, answers: [] },
  { maySyncLater = false }: Allowances = {},
): string[] {
  const rereading = history.rereadings.findLast(
    ({ eventCount }) => previous.eventCount < eventCount && eventCount <= settlement.eventCount,
  );
  const start = rereading ?? previous;
  const events = newEvents(history.events, start.eventCount, settlement.eventCount);
  if (events.some(isResync)) return ['the subscriber could not read the API after a resync'];

  return settlement.answers.flatMap((answer) => {
    const before = start.answers.find(({ zone_id }) => zone_id === answer.zone_id);
    const reread = (rereading && before?.nodes) ?? [];
    const isExcused = (published: Published | undefined): boolean =>
      maySyncLater && awaitsSynced(published, reread);
    return compare(history, fold(answer.zone_id, before, events), answer, isExcused);
  });
}

/**
 * The subscriber has learnt of each propagated version: from an event, or from the API on a
 * `resync`. Once is enough, but only since that content was made: a restore reuses numbers.
 */
export function unannouncedVersions(history: History, settlement: Settlement): string[] {
  const announcements = history.events
    .slice(0, settlement.eventCount)
    .map(({ body }) => body)
    .filter((body) => 'took_ms' in body);
  const rereadings = history.rereadings.filter(({ atMs }) => atMs <= settlement.atMs);

  function wasAnnounced({ id, version, atMs: madeAtMs }: LoggedZone): boolean {
    const covers = (said: { zone_id: string; version: number }): boolean =>
      said.zone_id === id && said.version >= version;
    if (announcements.some((body) => covers(body) && Date.parse(body.at) >= madeAtMs)) return true;
    return rereadings
      .filter(({ atMs }) => atMs >= madeAtMs)
      .some(({ answers }) => answers.some((answer) => answer.propagated && covers(answer)));
  }

  return settlement.zones
    .filter(({ id }) => settlement.answers.some((a) => a.zone_id === id && a.propagated))
    .filter((zone) => !wasAnnounced(zone))
    .map(({ id, version }) => `no event says that version ${version} of zone ${id} is propagated`);
}

// A small history in which every promise is kept, for tests to break in one place each.
import { type NodeEvent, type Propagation, statusSubjects } from '@tidemark/contracts';
import {
  type Answer,
  type Contents,
  emptyHistory,
  FOR_EVER_MS,
  type History,
  type LoggedZone,
  type LogRow,
  type NodeHistory,
  type ReceivedEvent,
  type Round,
  type Timeline,
} from '../history.ts';
import { contentOf, rollbackName } from '../lineage.ts';

export function markOf(atMs: number): string {
  return atMs.toString(16).padStart(16, '0');
}

/** The node is revision 1, so version N of the zone is revision N + 1. */
export function zoneVersion(version: number, write: string, atMs: number): LoggedZone {
  const place = { revision: version + 1, mark: markOf(atMs), atMs };
  const made = { version, write, content: write };
  return {
    ...place,
    ...made,
    kind: 'zone',
    id: 'zone',
    name: 'example.com',
    pools: ['eu'],
    deleted: false,
  };
}

export function cursorAt({ revision, mark }: LogRow): string {
  return `c1.${revision}.${mark}.eu`;
}

export function apply(node: NodeHistory, zone: LoggedZone, atMs: number): void {
  const contents: Contents = zone.pools.includes('eu') ? { zone: zone.content } : {};
  const listing = { atMs, cursor: cursorAt(zone), contents: { ...contents } };
  const handed = node.handed.push(listing) - 1;
  const holding = node.holdings.push({ atMs, contents }) - 1;
  node.polls.push({ fromMs: atMs + 1, untilMs: atMs + 5, holding, handed, isAnswered: true });
}

export function body(desired: number, applied: number | null): Propagation {
  const propagated = applied === desired;
  const status = propagated ? 'converged' : 'pending';
  const row = { node_id: 'node', name: 'edge', pool: 'eu', status, applied_version: applied };
  return {
    zone_id: 'zone',
    zone: 'example.com',
    pools: ['eu'],
    desired_version: desired,
    version: desired,
    propagated,
    nodes: [{ ...row, rejection: null }],
  } as Propagation;
}

export function answer(fromMs: number, untilMs: number, said: Propagation | null): Answer {
  return { via: 'read', zoneId: 'zone', fromMs, untilMs, body: said };
}

/** An event of the stream that was opened at `fromMs`. */
export function streamed(fromMs: number, untilMs: number, said: Propagation): Answer {
  return { ...answer(fromMs, untilMs, said), via: 'stream' };
}

export function event(subject: string, atMs: number, fields: object): ReceivedEvent {
  const stamp = { id: `event-${atMs}`, at: new Date(atMs).toISOString() };
  return { subject, receivedAtMs: atMs + 1, body: { ...stamp, ...fields } };
}

export function changed(
  atMs: number,
  desired: number,
  applied: number | null,
  from: string | null,
) {
  const to = applied === desired ? 'converged' : 'pending';
  const changes = [{ node_id: 'node', from, to, applied_version: applied, rejection: null }];
  const fields = { zone_id: 'zone', desired_version: desired, changes };
  return event(statusSubjects.changed('org', 'zone'), atMs, fields);
}

export function propagated(
  atMs: number,
  version: number,
  undone: { from: number; to: number }[] = [],
): ReceivedEvent {
  const fields = { zone_id: 'zone', version, took_ms: 1, undone };
  return event(statusSubjects.propagated('org', 'zone'), atMs, fields);
}

export function nodeEvent(atMs: number, name: NodeEvent['event']): ReceivedEvent {
  return event(statusSubjects.node('node'), atMs, { node_id: 'node', event: name });
}

export function resync(atMs: number): ReceivedEvent {
  return event(statusSubjects.resync, atMs, {});
}

/** Version 1 is made at 100 ms and applied at 150; version 2 is made at 200 and applied at 250. */
export function example() {
  const [first, second] = [zoneVersion(1, 'first', 100), zoneVersion(2, 'second', 200)];
  const joined: LogRow = {
    revision: 1,
    mark: markOf(1),
    atMs: 1,
    kind: 'node',
    id: 'node',
    pool: 'eu',
  };
  const timeline: Timeline = {
    fromMs: 0,
    untilMs: FOR_EVER_MS,
    restoredTo: 0,
    log: [joined, first, second],
  };
  const node: NodeHistory = {
    id: 'node',
    name: 'edge',
    refusesBadZones: false,
    holdings: [{ atMs: 0, contents: {} }],
    handed: [],
    polls: [],
    absences: [],
  };
  apply(node, first, 150);
  apply(node, second, 250);

  const events = [
    nodeEvent(10, 'synced'),
    changed(160, 1, 1, null),
    propagated(161, 1),
    changed(210, 2, 1, 'converged'),
    changed(260, 2, 2, 'pending'),
    propagated(261, 2),
  ];
  const round: Round = {
    startedAtMs: 0,
    faults: [],
    healedAtMs: 200,
    settlement: {
      atMs: 300,
      zones: [second],
      nodes: [{ id: 'node', pool: 'eu', contents: { zone: 'second' } }],
      rollouts: [],
      aborts: [],
      writesInFlight: 0,
      answers: [body(2, 2)],
      eventCount: events.length,
    },
  };
  const history: History = {
    ...emptyHistory(),
    timelines: [timeline],
    nodes: [node],
    changes: [first, second].map(({ write, version, atMs }) => {
      return { write, version, zoneId: 'zone', fromMs: atMs - 5, untilMs: atMs + 5 };
    }),
    answers: [answer(160, 170, body(1, 1)), answer(210, 220, body(2, 1))],
    events,
    rounds: [round],
  };

  /** At 400 ms, goes back to version 1. At 500, another version 2 is made, which is returned. */
  function restore(): LoggedZone {
    const other = zoneVersion(2, 'other', 500);
    timeline.untilMs = 400;
    const log = [joined, first, other];
    history.timelines.push({ fromMs: 410, untilMs: FOR_EVER_MS, restoredTo: 2, log });
    return other;
  }

  /** At 400 ms, version 3 is made by rolling back to version 1. */
  function rollBack(): LoggedZone {
    const third = zoneVersion(3, rollbackName('third', 1), 400);
    third.content = contentOf(third, timeline.log);
    timeline.log.push(third);
    const { write, version } = third;
    history.changes.push({ write, version, zoneId: 'zone', fromMs: 395, untilMs: 405 });
    return third;
  }

  return { history, timeline, node, round, first, second, restore, rollBack };
}

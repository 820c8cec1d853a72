import { formatCursor, statusRowsOf } from '@tidemark/core';
import { expect, test } from 'vitest';
import { StatusTracker } from '../../../services/propagation/src/events/status-tracker.ts';
import { Simulation, TIMING } from './simulation.ts';

const ROUND_MS = 250;

/** A converged fleet, and the tracker that has nothing to say about it yet. */
function tracking(nodeCount: number, zoneCount: number) {
  const world = new Simulation();
  const nodes = Array.from({ length: nodeCount }, (_unused, place) => `node-${place}`);
  const zones = Array.from({ length: zoneCount }, (_unused, place) => `zone-${place}.test`);
  const headCursor = () => formatCursor({ ...world.index.head, pool: 'default' });
  for (const id of nodes) world.changeNode(id, 'default');
  for (const id of zones) world.changeZone(id, ['default']);
  for (const id of nodes) world.report(id, headCursor());
  const tracker = StatusTracker.fromBaseline(world.evidence());

  function round(afterMs = ROUND_MS) {
    world.nowMs += afterMs;
    const events = tracker.round(world.evidence());
    while (tracker.hasMoreWork) events.push(...tracker.round(world.evidence()));
    return events;
  }

  function confirm(ids: string[]) {
    for (const id of ids) world.report(id, headCursor());
    tracker.addReports(ids);
  }

  expect(round()).toEqual([]);
  return { world, nodes, zones, tracker, headCursor, round, confirm };
}

const kindsOf = (events) => events.map(({ subject }) => subject.split('.').at(-1));

test.each([0, 7000, 14_750])(
  'what time alone causes is published in the next round (%i ms after a full scan)',
  (offsetMs) => {
    const { world, zones, headCursor, round, confirm } = tracking(3, 1);
    const stuckAt = headCursor();
    round(offsetMs);
    const startMs = world.nowMs;
    world.changeZone(zones[0], ['default']);
    confirm(['node-0', 'node-1']);

    const publishedAfterMs = new Map<string, number>();
    while (world.nowMs - startMs < 200_000) {
      // A poll that changes no report is not brought to the tracker's notice.
      world.report('node-0', headCursor());
      world.report('node-2', stuckAt);
      if (world.nowMs - startMs === 190_000) world.report('node-1', headCursor());
      for (const { body } of round()) {
        if ('event' in body)
          publishedAfterMs.set(`${body.node_id} ${body.event}`, world.nowMs - startMs);
      }
    }
    expect(Object.fromEntries(publishedAfterMs)).toEqual({
      'node-2 lagging': TIMING.laggingAfterMs,
      'node-1 offline': TIMING.offlineAfterMs + ROUND_MS,
      'node-1 online': 190_000 + ROUND_MS,
      'node-1 synced': 190_000 + ROUND_MS,
    });
  },
);

test('in a burst, a zone that propagates quickly is published once', () => {
  const { world, nodes, zones, round, confirm } = tracking(1000, 10);
  for (const id of zones) world.changeZone(id, ['default']);
  expect(round()).toEqual([]);
  confirm(nodes);

  const events = round(2000);
  expect(kindsOf(events)).toEqual([...Array(10).fill('changed'), ...Array(10).fill('propagated')]);
  expect(events[0].body.changes).toHaveLength(1000);
  expect(events[0].body.changes[0]).toMatchObject({ to: 'converged', applied_version: 2 });
});

test('a burst that goes on does not keep a slow zone unpublished', () => {
  const { world, zones, round } = tracking(1000, 10);
  for (const id of zones) world.changeZone(id, ['default']);
  expect(round(1000)).toEqual([]);
  for (const id of zones) world.changeZone(id, ['default']);

  const events = round(1000);
  expect(kindsOf(events)).toEqual(Array(10).fill('changed'));
  expect(events[0].body.changes[0]).toMatchObject({ to: 'pending', applied_version: 1 });
});

test('a huge backlog of rows becomes a resync, and zones are still published as propagated', () => {
  const { world, nodes, tracker, round, confirm } = tracking(1000, 0);
  for (let place = 0; place <= 5000; place++) world.changeZone(`bulk-${place}.test`, ['default']);
  expect(kindsOf(round())).toEqual(['resync']);
  confirm(nodes);
  const kinds = kindsOf(tracker.round(world.evidence()));
  expect(new Set(kinds)).toEqual(new Set(['propagated']));
  expect(kinds.length + tracker.backlog).toBe(5001);
});

test('a new publisher announces a withdrawal that only a moved node was holding up', () => {
  const { world, zones, headCursor } = tracking(2, 1);
  world.changeNode('node-1', 'eu');
  world.changeZone(zones[0], []);
  world.report('node-0', headCursor());
  const successor = StatusTracker.fromBaseline(world.evidence());
  expect(kindsOf(successor.round(world.evidence()))).not.toContain('propagated');

  world.report('node-1', formatCursor({ ...world.index.head, pool: 'eu' }));
  successor.addReports(['node-1']);
  expect(kindsOf(successor.round(world.evidence()))).toContain('propagated');
});

test('a move and a move back between two rounds do not make a node seem to have been listed', () => {
  const { world, zones, round } = tracking(2, 1);
  const euCursor = () => formatCursor({ ...world.index.head, pool: 'eu' });
  world.changeNode('node-1', 'eu');
  world.report('node-1', euCursor());
  round();

  world.changeNode('node-1', 'default');
  world.changeZone(zones[0], ['default']);
  world.changeNode('node-1', 'eu');
  const changes = round().flatMap(({ body }) => ('changes' in body ? body.changes : []));
  expect(changes.at(-1)).toMatchObject({ node_id: 'node-1', from: null, to: 'retiring' });
});

const stepsOf = (events) =>
  events.flatMap(({ body }) => body.changes?.map(({ from, to }) => `${from} → ${to}`) ?? []);

test('a reset has no event, so the next change still starts from converged', () => {
  const { world, nodes, zones, tracker, round, confirm } = tracking(1, 1);
  world.report('node-0', null);
  tracker.addReports(nodes);
  expect(round()).toEqual([]);

  world.changeZone(zones[0], ['default']);
  expect(stepsOf(round())).toEqual(['converged → pending']);
  confirm(nodes);
  expect(round()[0].body).toMatchObject({ node_id: 'node-0', event: 'synced' });
});

const nodeEventsOf = (events) => events.flatMap(({ body }) => body.event ?? []);

test('a node that is retiring only because Postgres started anew is synced once it confirms', () => {
  const { world, nodes, zones, round, confirm } = tracking(1, 1);
  world.changeZone(zones[0], [], true);
  confirm(nodes);
  world.nowMs += ROUND_MS;
  world.wipeRedis();
  confirm(nodes);
  round();
  const statuses = () =>
    statusRowsOf(world.evidence(), world.zone(zones[0])).map((row) => row.status);
  expect(statuses()).toEqual([]);

  world.dumpDatabase()();
  expect(statuses()).toEqual(['retiring']);
  expect(round()).toEqual([]);
  confirm(nodes);
  expect(statuses()).toEqual([]);
  expect(nodeEventsOf(round())).toEqual(['synced']);
});

test.each(['dumpDatabase', 'copyRedis'])(
  'after %s is put back, a node that confirms before the next round is synced too',
  (copy) => {
    const { world, nodes, round, confirm } = tracking(1, 1);
    world[copy]()();
    confirm(nodes);
    expect(nodeEventsOf(round())).toEqual(['synced']);
    expect(round()).toEqual([]);
  },
);

test('so is a node that reports to a wiped Redis before the next round', () => {
  const { world, nodes, round, confirm } = tracking(1, 1);
  world.wipeRedis();
  confirm(nodes);
  expect(nodeEventsOf(round())).toEqual(['synced']);
});

test('so is a node whose new publisher replays a synced event from before the start', () => {
  const { world, nodes, tracker, confirm } = tracking(1, 1);
  const saved = tracker.save();
  world.dumpDatabase()();
  confirm(nodes);

  const successor = new StatusTracker(saved, world.index);
  const body = { id: 'earlier', at: '', node_id: 'node-0', event: 'synced' } as const;
  successor.replay(world.index, { kind: 'node', subject: '', body });
  expect(nodeEventsOf(successor.round(world.evidence()))).toEqual(['synced']);
});

test('so is a node whose last publisher read past the start without marking it', () => {
  const { world, nodes, tracker, confirm } = tracking(1, 1);
  world.dumpDatabase()();
  const successor = new StatusTracker(
    { ...tracker.save(), position: world.index.head },
    world.index,
  );
  expect(successor.round(world.evidence())).toEqual([]);

  confirm(nodes);
  successor.addReports(nodes);
  expect(nodeEventsOf(successor.round(world.evidence()))).toEqual(['synced']);
});

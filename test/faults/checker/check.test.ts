import { describe, expect, test } from 'vitest';
import { CHECKS, check, TIMED_CHECKS } from './check.ts';
import {
  answer,
  apply,
  body,
  changed,
  example,
  nodeEvent,
  propagated,
  resync,
  zoneVersion,
} from './example.ts';

type Example = ReturnType<typeof example>;
type Cases = Record<string, (example: Example) => unknown>;

const ALL = { ...CHECKS, ...TIMED_CHECKS };

function checksFailedBy(alter: Cases[string]) {
  const made = example();
  alter(made);
  return [...new Set(check(made.history, ALL).map((violation) => violation.check))];
}

const BROKEN: Record<string, Cases> = {
  'false claim': {
    'an answer before the node applied': ({ history }) =>
      history.answers.push(answer(210, 220, body(2, 2))),
    'a verdict with no row to back it': ({ history }) =>
      history.answers.push(answer(210, 220, { ...body(2, 2), nodes: [] })),
    'a version that the node has since reported replaced': ({ history }) =>
      history.answers.push(answer(270, 280, body(2, 1))),
    'an early `propagated` event': ({ history }) => {
      history.events.splice(5, 1);
      history.events.splice(4, 0, propagated(220, 2));
    },
    'an early `changed` event': ({ history }) =>
      history.events.splice(4, 1, changed(220, 2, 2, 'pending')),
    'the same number with other content after a restore': ({ history, restore }) => {
      restore();
      history.answers.push(answer(510, 520, body(2, 2)));
    },
    'a removal that the node has not made': ({ history, timeline }) => {
      timeline.log.push({ ...zoneVersion(3, 'removal', 400), pools: [], deleted: true });
      history.answers.push(answer(410, 420, { ...body(3, 3), pools: [], nodes: [] }));
    },
  },
  'stale answer': {
    'the version before an acknowledged one': ({ history }) =>
      history.answers.push(answer(210, 220, body(1, null))),
    'a 404 for an acknowledged zone': ({ history }) => history.answers.push(answer(110, 120, null)),
    'a version that a restore has undone': ({ history, restore }) => {
      restore();
      history.answers.push(answer(420, 430, body(2, null)));
    },
  },
  'lost change': {
    'a change that is not in the log': ({ history }) =>
      history.changes.push({
        write: 'third',
        zoneId: 'zone',
        version: 3,
        fromMs: 300,
        untilMs: 310,
      }),
    'a change lost after a restore': ({ history, restore }) => {
      restore();
      history.changes.push({
        write: 'second',
        zoneId: 'zone',
        version: 2,
        fromMs: 600,
        untilMs: 610,
      });
    },
    'a move that was not made': ({ history }) =>
      history.moves.push({ nodeId: 'node', pool: 'us', fromMs: 300, untilMs: 310 }),
  },
  'repeated change': {
    'two versions from one write': ({ timeline }) =>
      timeline.log.push(zoneVersion(3, 'second', 400)),
  },
  'partial configuration': {
    'a missing zone': ({ node }) => delete node.handed[1].contents.zone,
    'a body of another version': ({ node }) =>
      Object.assign(node.handed[1].contents, { zone: 'first' }),
  },
  'backward step': {
    'an older configuration': ({ node, first }) => apply(node, first, 400),
    'a return to what a restore has undone': ({ node, second, restore }) => {
      apply(node, restore(), 550);
      apply(node, second, 600);
    },
  },
  'not settled': {
    'a node left behind': ({ round }) =>
      Object.assign(round.settlement.nodes[0].contents, { zone: 'first' }),
    'an API left behind': ({ round }) => round.settlement.answers.splice(0, 1, body(2, 1)),
    'a write left hanging': ({ round }) => Object.assign(round.settlement, { writesInFlight: 1 }),
    'a missing `propagated`': ({ history }) => history.events.pop(),
    'a missing final status': ({ history }) => history.events.splice(4, 1),
  },
  'event out of order': {
    'an earlier version after a later': ({ history }) => history.events.push(propagated(400, 1)),
    'a gap between `to` and `from`': ({ history }) => history.events.splice(3, 1),
    'one id for two events': ({ history }) => history.events.push(propagated(261, 1)),
  },
  'needless resync': {
    'one when nothing was lost': ({ history }) => history.events.push(resync(400)),
  },
  'false offline': {
    'a node that kept trying': ({ history }) => history.events.push(nodeEvent(400, 'offline')),
    'a node that was away long before': ({ history, node }) => {
      node.absences.push({ fromMs: 20, untilMs: 140 });
      history.events.push(nodeEvent(400, 'offline'));
    },
  },
  'wrong failure': {
    'a 401 for a poll': ({ history }) =>
      history.failures.push({ atMs: 1, request: 'poll', status: 401 }),
    'a 410 for a poll': ({ history }) =>
      history.failures.push({ atMs: 1, request: 'poll', status: 410 }),
  },
  crash: {
    'an exit unasked': ({ history }) =>
      history.exits.push({ replica: 'config-1', sent: null, code: 1, fromMs: 1, untilMs: 1 }),
  },
  'slow recovery': {
    'over three intervals': ({ round }) => Object.assign(round.settlement, { atMs: 9201 }),
  },
  'slow drain': {
    'five seconds': ({ history }) =>
      history.exits.push({
        replica: 'config-1',
        sent: 'SIGTERM',
        code: 0,
        fromMs: 0,
        untilMs: 5000,
      }),
  },
};

const ALLOWED: Cases = {
  'the example as it is': () => {},
  'an answer asked for before the acknowledgement': ({ history }) =>
    history.answers.push(answer(204, 220, body(1, 1))),
  'an answer in flight during a restore': ({ history, restore }) => {
    restore();
    history.answers.push(answer(390, 520, body(2, 2)));
  },
  'a report that got no answer and may arrive late': ({ history, node }) => {
    node.polls.push({ fromMs: 160, untilMs: 170, holding: 1, isAnswered: false });
    history.answers.push(answer(270, 280, body(2, 1)));
  },
  'a step back after a restore': ({ node, first, restore }) => {
    restore();
    apply(node, first, 450);
  },
  'a redelivery': ({ history }) => history.events.push(propagated(161, 1)),
  'events lost with a store, and a resync': ({ history, round }) => {
    round.faults.push({ name: 'wipe nats', losesData: true, fromMs: 190, untilMs: 200 });
    history.events.splice(3, 3, resync(270));
    history.rereadings.push({ atMs: 280, eventCount: 4, answers: [body(2, 2)] });
  },
  'offline for a node that was away': ({ history, node }) => {
    node.absences.push({ fromMs: 300, untilMs: 500 });
    history.events.push(nodeEvent(400, 'offline'));
  },
};

describe.each(Object.keys(ALL))('%s', (name) => {
  test.each(Object.entries(BROKEN[name]))('is found in %s', (_case, alter) => {
    expect(checksFailedBy(alter)).toEqual([name]);
  });
});

test.each(Object.entries(ALLOWED))('nothing is found in %s', (_case, alter) => {
  expect(checksFailedBy(alter)).toEqual([]);
});

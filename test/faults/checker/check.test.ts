import { describe, expect, test } from 'vitest';
import { FOR_EVER_MS, type LoggedZone } from '../history.ts';
import { CHECKS, check, ROLLOUT_CHECKS, TIMED_CHECKS } from './check.ts';
import {
  answer,
  apply,
  body,
  changed,
  example,
  nodeEvent,
  propagated,
  resync,
  streamed,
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

/** A report of version 1 goes unanswered in the first round, and is claimed at `atMs`. */
function claimLateReport({ history, node }: Example, atMs: number) {
  node.polls.splice(1, 0, { fromMs: 160, untilMs: 170, holding: 1, handed: 0, isAnswered: false });
  node.polls.push({
    fromMs: atMs - 20,
    untilMs: atMs - 10,
    holding: 2,
    handed: 1,
    isAnswered: true,
  });
  history.answers.push(answer(atMs, atMs + 10, body(2, 1)));
}

/** Version 3 is acknowledged at `madeAtMs` and never applied. The node is called synced at 20 s. */
function syncWithoutThird({ history, timeline }: Example, madeAtMs: number) {
  timeline.log.push(zoneVersion(3, 'third', madeAtMs));
  const period = { fromMs: madeAtMs - 5, untilMs: madeAtMs + 5 };
  history.changes.push({ write: 'third', zoneId: 'zone', version: 3, ...period });
  history.events.push(changed(19_900, 3, 2, 'converged'), nodeEvent(20_000, 'synced'));
}

function offlineAnswer(fromMs: number, said: ReturnType<typeof body>) {
  const nodes = said.nodes.map((row) => ({ ...row, status: 'offline' as const }));
  return answer(fromMs, fromMs + 10, { ...said, propagated: false, nodes });
}

function offlineChange(atMs: number) {
  const event = changed(atMs, 2, 2, 'converged');
  if ('changes' in event.body) event.body.changes[0].to = 'offline';
  return event;
}

function publishedAgain(atMs: number) {
  const event = propagated(atMs, 2);
  event.body.id = propagated(261, 2).body.id;
  return event;
}

/** An answer that calls `version` propagated, with the node on the desired version. */
function verdict(fromMs: number, version: number, desired: number) {
  return answer(fromMs, fromMs + 10, { ...body(desired, desired), version });
}

function inPools(pools: string[], ...made: Parameters<typeof zoneVersion>): LoggedZone {
  return { ...zoneVersion(...made), pools };
}

function answerWithNoRows(fromMs: number, { version, pools }: LoggedZone) {
  return answer(fromMs, fromMs + 10, { ...body(version, null), pools, nodes: [] });
}

/**
 * Version 3 takes the zone from the node and version 4 gives it back. The node applies both, and
 * at 600 ms a restore undoes version 4. At 700 comes an answer without the node.
 */
function holdThroughUndoneChange({ history, timeline, node }: Example, ...later: LoggedZone[]) {
  const [away, back] = [inPools(['us'], 3, 'away', 400), zoneVersion(4, 'back', 500)];
  const log = [...timeline.log, away, ...later];
  timeline.log.push(away, back);
  apply(node, away, 450);
  apply(node, back, 550);
  timeline.untilMs = 600;
  history.timelines.push({ fromMs: 610, untilMs: FOR_EVER_MS, restoredTo: 4, log });
  history.answers.push(answerWithNoRows(700, later.at(-1) ?? away));
}

/** The node refuses version 3, and takes version 4, which overwrites it. */
function skipThird({ timeline, node }: Example) {
  const [bad, mended] = [zoneVersion(3, 'write-bad', 400), zoneVersion(4, 'write-good', 500)];
  timeline.log.push(bad, mended);
  node.refusesBadZones = true;
  apply(node, bad, 450);
  node.holdings.at(-1).contents = { zone: 'second' };
  apply(node, mended, 550);
}

const BROKEN: Record<string, Cases> = {
  'skipped version': {
    'an answer': (made) => {
      skipThird(made);
      made.history.answers.push(verdict(600, 3, 4));
    },
  },
  'false claim': {
    'an answer before the node applied': ({ history }) =>
      history.answers.push(answer(210, 220, body(2, 2))),
    'a verdict with no row to back it': ({ history }) =>
      history.answers.push(answer(210, 220, { ...body(2, 1), propagated: true })),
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
      history.events.push(propagated(410, 3, [{ from: 1, to: 2 }]));
    },
    'a version that a rollback has undone': ({ history, node, rollBack }) => {
      apply(node, rollBack(), 450);
      history.answers.push(verdict(460, 2, 3));
    },
    'an undone version that the node still has': ({ history, rollBack }) => {
      rollBack();
      history.answers.push(answer(410, 420, { ...body(3, 2), version: 2, propagated: true }));
    },
    'a version brought back while the node has what undid it': (made) => {
      const { history, timeline, node, rollBack } = made;
      apply(node, rollBack(), 450);
      timeline.log.push({ ...zoneVersion(4, 'fourth-back-to-2', 500), content: 'second' });
      history.answers.push(answer(510, 520, { ...body(4, 3), version: 2, propagated: true }));
    },
    'an awaited change whose number another has taken': ({ history, node, restore }) => {
      apply(node, restore(), 550);
      history.answers.push({ ...verdict(560, 2, 2), awaited: history.changes[1] });
    },
    'a version of a zone that has since been removed': ({ history, timeline, node }) => {
      const removal = inPools([], 3, 'removal', 400);
      timeline.log.push(removal);
      apply(node, removal, 450);
      const said = { ...body(3, 3), version: 2, pools: [], nodes: [] };
      history.answers.push(answer(460, 470, said));
    },
    'an old report that a copy of Redis brought back': ({ history }) => {
      history.reportLosses.push({ fromMs: 300, untilMs: 310 });
      history.answers.push(answer(320, 330, body(2, 1)));
    },
    'an unanswered report, long after the faults healed': (made) => claimLateReport(made, 11_000),
    'a `propagated` published again when it no longer holds': ({ history, restore }) => {
      restore();
      history.events.push(resync(420), publishedAgain(600));
      history.rounds[0].faults.push({
        name: 'restore',
        losesData: true,
        fromMs: 400,
        untilMs: 410,
      });
    },
  },
  'wrong undone ranges': {
    'an undone version left out': ({ history, node, rollBack }) => {
      apply(node, rollBack(), 450);
      history.events.push(propagated(460, 3));
    },
    'a version that was not undone': ({ history, node, rollBack }) => {
      apply(node, rollBack(), 450);
      history.events.push(propagated(460, 3, [{ from: 1, to: 2 }]));
    },
  },
  'missing retirement': {
    'a node whose pool the zone has left': ({ history, timeline }) => {
      const away = inPools(['us'], 3, 'away', 400);
      timeline.log.push(away);
      history.answers.push(answerWithNoRows(410, away));
    },
    'a node whose report was lost': ({ history, timeline }) => {
      const away = inPools(['us'], 3, 'away', 400);
      timeline.log.push(away);
      history.reportLosses.push({ fromMs: 300, untilMs: 310 });
      history.answers.push(answerWithNoRows(410, away));
    },
    'a node that has reported an undone change': (made) => holdThroughUndoneChange(made),
    'an unreported undone change, once the zone has no pools': (made) => {
      holdThroughUndoneChange(made, inPools([], 4, 'removal', 650));
      made.node.polls.pop();
    },
    'an unreported undone change, once the zone has come and gone again': (made) => {
      const [again, gone] = [zoneVersion(4, 'again', 620), inPools(['us'], 5, 'gone', 650)];
      holdThroughUndoneChange(made, again, gone);
      made.node.polls.pop();
    },
    'an unreported node that had the zone before the undone change': (made) => {
      const away = Object.assign(made.restore(), { pools: ['us'] });
      made.history.reportLosses.push({ fromMs: 300, untilMs: 310 });
      made.history.answers.push(answerWithNoRows(510, away));
    },
  },
  'false sync': {
    'a node that is behind and has not kept up for long': ({ history, round }) => {
      history.events.splice(4, 0, nodeEvent(220, 'synced'));
      round.settlement.eventCount += 1;
    },
    'a node that is behind past the threshold': (made) => syncWithoutThird(made, 13_000),
  },
  'backward stream': {
    'an earlier version after a later': ({ history }) =>
      history.answers.push(streamed(160, 270, body(2, 2)), streamed(160, 3000, body(1, 1))),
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
  'missing row': {
    'an answer with no rows': ({ history }) =>
      history.answers.push(answer(210, 220, { ...body(2, 1), nodes: [] })),
    'a snapshot with no rows': ({ history }) =>
      history.answers.push(streamed(270, 280, { ...body(2, 2), nodes: [] })),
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
    'a row of an answer': ({ history }) => history.answers.push(offlineAnswer(400, body(2, 2))),
    'a row of a `changed` event': ({ history }) => history.events.push(offlineChange(400)),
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
    node.polls.push({ fromMs: 160, untilMs: 170, holding: 1, handed: 0, isAnswered: false });
    history.answers.push(answer(270, 280, body(2, 1)));
  },
  'a late report within the margin': (made) => claimLateReport(made, 10_000),
  'a late report that the next round may have held up again': (made) => {
    const { history, round } = made;
    const settlement = { ...round.settlement, atMs: 30_100 };
    history.rounds.push({ ...round, startedAtMs: 1000, healedAtMs: 30_000, settlement });
    claimLateReport(made, 35_000);
  },
  'a stream that goes back across a restore': ({ history, restore }) => {
    restore();
    history.answers.push(streamed(390, 395, body(2, 2)), streamed(390, 420, body(1, null)));
  },
  "a stream's change with no rows": ({ history }) => {
    const change = { ...body(2, 2), nodes: [], removed: [] };
    history.answers.push(streamed(270, 280, change));
  },
  'no row for a node that left the zone meanwhile': ({ history, timeline, node }) => {
    const away = inPools(['us'], 3, 'away', 400);
    timeline.log.push(away);
    apply(node, away, 415);
    history.answers.push(answerWithNoRows(410, away));
  },
  'no row for an undone change that was not yet reported': (made) => {
    holdThroughUndoneChange(made);
    made.node.polls.pop();
  },
  'no row for an undone change whose report was lost': (made) => {
    holdThroughUndoneChange(made);
    made.history.reportLosses.push({ fromMs: 620, untilMs: 630 });
  },
  'an awaited change that the node has': ({ history }) =>
    history.answers.push({ ...verdict(270, 1, 2), awaited: history.changes[0] }),
  'a rollback, and the version that it went back to': ({ history, node, rollBack }) => {
    apply(node, rollBack(), 450);
    history.answers.push(verdict(460, 3, 3), verdict(460, 1, 3));
    history.events.push(propagated(460, 3, [{ from: 2, to: 2 }]));
  },
  'a slow stream that is behind a later one': ({ history }) =>
    history.answers.push(streamed(210, 270, body(2, 2)), streamed(160, 280, body(1, 1))),
  'synced for a node that keeps up': (made) => syncWithoutThird(made, 15_000),
  'synced for a node that refuses a zone': ({ history, node }) => {
    node.handed.push({ ...node.handed[1], atMs: 400 });
    node.holdings.push({ atMs: 400, contents: {} });
    node.polls.push({ fromMs: 401, untilMs: 405, holding: 3, handed: 2, isAnswered: true });
    history.events.push(nodeEvent(410, 'online'), nodeEvent(420, 'synced'));
  },
  'a `propagated` published again that still holds': ({ history }) =>
    history.events.push(publishedAgain(600)),
  'an offline row before the first poll': ({ history }) =>
    history.answers.push(offlineAnswer(110, body(1, null))),
  'offline rows for a node that was away': ({ history, node }) => {
    node.absences.push({ fromMs: 300, untilMs: 500 });
    history.answers.push(offlineAnswer(400, body(2, 2)));
    history.events.push(offlineChange(400));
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

// rollouts.test.ts has the others.
const NAMES = Object.keys(ALL).filter((name) => !(name in ROLLOUT_CHECKS));

describe.each(NAMES)('%s', (name) => {
  test.each(Object.entries(BROKEN[name]))('is found in %s', (_case, alter) => {
    expect(checksFailedBy(alter)).toEqual([name]);
  });
});

test('a verdict with no rows at all is still a false claim', () => {
  const failed = checksFailedBy(({ history }) =>
    history.answers.push(answer(210, 220, { ...body(2, 2), nodes: [] })),
  );
  expect(failed).toEqual(['false claim', 'missing row']);
});

test.each(Object.entries(ALLOWED))('nothing is found in %s', (_case, alter) => {
  expect(checksFailedBy(alter)).toEqual([]);
});

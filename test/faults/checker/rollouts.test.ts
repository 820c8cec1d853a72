import { describe, expect, test } from 'vitest';
import { withTrial } from '../edits.ts';
import { FOR_EVER_MS } from '../history.ts';
import { rollbackName } from '../lineage.ts';
import { check, ROLLOUT_CHECKS } from './check.ts';
import { answer, body, changed, nodeEvent } from './example.ts';
import { rolloutExample } from './rollout-example.ts';

type Example = ReturnType<typeof rolloutExample>;
type Cases = Record<string, (example: Example) => unknown>;

const TRIAL = withTrial('second', 'edit-1');

/** A case's name says which edit it needs. */
function checksFailedBy(name: string, alter: Cases[string]) {
  const suffix = /failing|refused/.exec(name)?.[0];
  const made = rolloutExample(suffix && `edit-1-${suffix}`);
  alter(made);
  return [...new Set(check(made.history).map((violation) => violation.check))];
}

function answerWithTrial(fromMs: number) {
  const said = body(2, 2);
  said.nodes[0].trial = 'rollout';
  return answer(fromMs, fromMs + 10, said);
}

function settleWith({ round, history }: Example, rollout: Example['wave']) {
  Object.assign(round.settlement, { rollouts: [rollout], eventCount: history.events.length });
}

const BROKEN: Record<string, Cases> = {
  'stray trial': {
    'a node that no wave has': ({ wave, serve }) => {
      wave.waves[0].nodeIds = ['another'];
      serve(1200, TRIAL);
    },
    'a trial before its wave': ({ serve }) => serve(1050, TRIAL),
    'the edit without the mark of a trial': ({ serve }) => serve(1050, 'second+edit-1'),
  },
  'false withdrawal': {
    'a node that still serves it': ({ take, abortByHand, step }) => {
      take(1200);
      abortByHand(1300);
      step(1400, { withdrawn: true });
      take(1500, 'second');
    },
    'a trial that comes back': ({ take, serve, abortByHand, step }) => {
      take(1200);
      abortByHand(1300);
      take(1350, 'second');
      step(1400, { withdrawn: true });
      serve(1500, TRIAL);
    },
  },
  'wrong commit': {
    'completing twice': ({ ask, commit, step }) => {
      ask(1150, 'promote');
      commit(1200);
      step(1300);
    },
    'completing with no version': ({ ask, step }) => {
      ask(1150, 'promote');
      step(1200, { state: 'completed', version: 3 });
    },
    'a version of an aborted rollout': ({ abortByHand, addVersion }) => {
      abortByHand(1200);
      addVersion(1300, 'edit-1');
    },
    'running again after an abort': ({ abortByHand, step }) => {
      abortByHand(1200);
      step(1300, { state: 'running' });
    },
    'two rollouts of one request': ({ append, start }) => append(1200, { ...start, id: 'other' }),
  },
  'needless abort': {
    'a silent node': ({ step }) => step(9000, { state: 'aborted' }),
    'a healthy node': ({ take, step }) => {
      take(1200);
      step(1300, { state: 'aborted' });
    },
    'a failing check that no node had run': ({ step }) => step(1300, { state: 'aborted' }),
    'an ordinary change': ({ step, addVersion }) => {
      step(1300, { state: 'aborted' });
      addVersion(1301, 'third');
    },
  },
  'early advance': {
    'a commit though the node never had it': ({ commit }) => commit(9000),
    'a wave though the node never had it': ({ startWave }) => startWave(9000, ['another']),
    'a short bake': ({ take, commit }) => {
      take(1200);
      commit(1690);
    },
    'a failing check': ({ take, commit }) => {
      take(1200);
      commit(2000);
    },
    'a paused rollout': ({ take, step, commit }) => {
      take(1200);
      step(1300, { state: 'paused' });
      commit(2000);
    },
    'no approval': ({ take, wave, commit }) => {
      wave.manual = true;
      take(1200);
      commit(2000);
    },
    'a resume that nobody asked for': ({ step, commit }) => {
      step(1300, { isResumed: true, excusedIds: ['node'] });
      commit(1400);
    },
    'a resume that did not excuse the node': ({ ask, step, commit }) => {
      ask(1290, 'resume');
      step(1300, { isResumed: true });
      commit(1400);
    },
  },
  'false rollout claim': {
    'an event that says withdrawn too soon': ({ abortByHand, step, announce }) => {
      abortByHand(1200);
      announce(1300, step(1400, { withdrawn: true }));
    },
    'an acknowledged abort that was not made': ({ history }) => {
      const said = { id: 'rollout', wave: 1, version: null, withdrawn: false };
      const period = { fromMs: 1200, untilMs: 1210 };
      history.rolloutAnswers.push({ ...period, body: { ...said, state: 'aborted' } });
    },
    'a row with a trial that the node lacks': ({ history }) =>
      history.answers.push(answerWithTrial(1200)),
  },
  'partial configuration': {
    'a listing without the trial': ({ hand }) => hand(1200, 'second'),
    'a listing with an aborted trial': ({ abortByHand, hand }) => {
      abortByHand(1200);
      hand(1300, TRIAL);
    },
  },
  'false claim': {
    'a trial on top of an older version': ({ history, take, addVersion }) => {
      take(1200);
      addVersion(1300, 'third');
      history.answers.push(answer(1400, 1410, body(3, 3)));
    },
  },
  'not settled': {
    'an abort that is never withdrawn': (made) => {
      const aborted = made.abortByHand(1200);
      made.announce(1210, aborted);
      settleWith(made, aborted);
    },
    'a step with no event': (made) => settleWith(made, made.wave),
  },
};

const ALLOWED: Cases = {
  'a bake and a commit': ({ take, commit, announce }) => {
    take(1200);
    announce(1710, commit(1700));
    take(1800, 'second+edit-1');
  },
  'a version that is claimed under a trial': ({ history, take }) => {
    take(1200);
    history.answers.push(answerWithTrial(1300));
    history.events.push(changed(1290, 2, 2, 'converged'), nodeEvent(1300, 'synced'));
  },
  'an ordinary change under a trial': ({ history, take, addVersion }) => {
    addVersion(1200, 'third');
    take(1300, withTrial('third', 'edit-1'));
    history.answers.push(answer(1400, 1410, body(3, 3)));
  },
  'a promotion': ({ ask, commit }) => {
    ask(1150, 'promote');
    commit(1200);
  },
  'a resume without a silent node': ({ ask, step, commit }) => {
    step(1200, { state: 'paused' });
    ask(1290, 'resume');
    step(1300, { state: 'running', isResumed: true, excusedIds: ['node'] });
    commit(1400);
  },
  'going on without a node that was moved away': ({ append, startWave }) => {
    append(1200, { kind: 'node', id: 'node', pool: 'us' });
    startWave(2000, ['another']);
  },
  'an abort for a failing check, and its withdrawal': ({ take, step }) => {
    take(1200);
    step(1300, { state: 'aborted' });
    take(1400, 'second');
    step(1500, { withdrawn: true });
  },
  'an abort for a refused trial': ({ node, hand, step }) => {
    node.refusesBadZones = true;
    hand(1200, withTrial('second', 'edit-1-refused'));
    step(1300, { state: 'aborted' });
  },
  'an abort by a rollback': ({ step, addVersion }) => {
    step(1300, { state: 'aborted' });
    addVersion(1301, rollbackName('third', 1));
  },
  'an abort by a replacement': ({ step, append, start }) => {
    step(1300, { state: 'aborted' });
    append(1301, { ...start, id: 'other', edit: 'edit-2' });
  },
  'a trial after a restore undid its withdrawal': (made) => {
    const { history, timeline, abortByHand, step, serve } = made;
    const log = [...timeline.log];
    abortByHand(1200);
    step(1300, { withdrawn: true });
    timeline.untilMs = 1400;
    history.timelines.push({ fromMs: 1410, untilMs: FOR_EVER_MS, restoredTo: log.length, log });
    serve(1500, TRIAL);
  },
};

describe.each(Object.keys({ ...ROLLOUT_CHECKS, ...BROKEN }))('%s', (name) => {
  test.each(Object.entries(BROKEN[name]))('is found in %s', (title, alter) => {
    expect(checksFailedBy(title, alter)).toEqual([name]);
  });
});

test('a second version of one rollout is also a repeated change', () => {
  const failed = checksFailedBy('', ({ take, commit, addVersion }) => {
    take(1200);
    commit(1700);
    addVersion(1800, 'edit-1');
  });
  expect(failed.sort()).toEqual(['repeated change', 'wrong commit']);
});

test.each(Object.entries(ALLOWED))('nothing is found in %s', (title, alter) => {
  expect(checksFailedBy(title, alter)).toEqual([]);
});

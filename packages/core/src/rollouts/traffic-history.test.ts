import { expect, test } from 'vitest';
import { CONTROL_GROUP } from '../log/rollout-roles.ts';
import { TrafficHistory } from './traffic-history.ts';
import { judgeTraffic } from './traffic-rule.ts';

/** One request a second in wave 1, 10 in wave 2 and 100 on other nodes. */
function steadyUntil(lastSecond: number): TrafficHistory {
  const history = new TrafficHistory();
  for (let second = 0; second <= lastSecond; second++) {
    history.add(1, { requests: 1, errors: 0, blocked: 0 }, second * 1000);
    history.add(2, { requests: 10, errors: 0, blocked: 0 }, second * 1000);
    history.add(CONTROL_GROUP, { requests: 100, errors: 0, blocked: 0 }, second * 1000);
  }
  return history;
}

function requestsOf(history: TrafficHistory, number: number, atMs: number, nowMs: number) {
  const samples = history.samplesOf({ number, atMs }, nowMs);
  return samples.map(({ wave, others }) => [wave.requests, others.requests]);
}

test('reports of one second add up', () => {
  const history = new TrafficHistory();
  history.add(1, { requests: 5, errors: 2, blocked: 1 }, 1100);
  history.add(1, { requests: 50, errors: 20, blocked: 10 }, 1900);
  const [short] = history.samplesOf({ number: 1, atMs: 0 }, 2000);
  expect(short.wave).toMatchObject({ requests: 55, errors: 22, blocked: 11 });
});

test('the spans are the last 10 s and the last 5 minutes', () => {
  expect(requestsOf(steadyUntil(999), 1, 0, 1_000_000)).toEqual([
    [10, 1000],
    [300, 30_000],
  ]);
});

test('a wave is compared with no other wave, and with nothing from before it began', () => {
  expect(requestsOf(steadyUntil(34), 2, 30_000, 35_000)).toEqual([
    [50, 500],
    [50, 500],
  ]);
});

test('counts age out when no more come', () => {
  expect(requestsOf(steadyUntil(9), 1, 0, 60_000)).toEqual([
    [0, 0],
    [10, 1000],
  ]);
});

test('a node that does not count other 4xx answers hides no rise in them', () => {
  const history = new TrafficHistory();
  const counts = { requests: 100, errors: 0, blocked: 0 };
  history.add(1, { ...counts, refused: 100 }, 1000);
  history.add(0, { ...counts, refused: 0 }, 1000);
  history.add(0, counts, 1000);
  expect(judgeTraffic(history.samplesOf({ number: 1, atMs: 0 }, 1000))).toEqual({
    result: 'failed',
    detail: '100 of 100 requests got another 4xx, against 0 of 100 on other nodes',
  });
});

import { expect, test } from 'vitest';
import { judgeTraffic, type TrafficSample } from './traffic-rule.ts';

type Share = [bad: number, requests: number];

function sample(wave: Share, others: Share, kind = 'errors'): TrafficSample {
  const counts = ([bad, requests]: Share) => ({ requests, errors: 0, blocked: 0, [kind]: bad });
  return { wave: counts(wave), others: counts(others) };
}

const MANY = 10_000_000;

test.each<[string, Share, Share, string]>([
  ['19 requests in the wave are too few', [19, 19], [0, 1000], 'skipped'],
  ['19 requests on other nodes are too few', [1000, 1000], [0, 19], 'skipped'],
  ['20 on each side are enough', [20, 20], [0, 20], 'failed'],
  ['4 bad requests are too few', [4, 20], [0, MANY], 'passed'],
  ['5 bad requests are enough', [5, 20], [0, MANY], 'failed'],
  ['a share that chance explains', [10, 20], [2, 20], 'passed'],
  ['the same share of more requests', [100, 200], [20, 200], 'failed'],
  ['less than one point more', [0.009 * MANY, MANY], [0, MANY], 'passed'],
  ['over one point more', [0.011 * MANY, MANY], [0, MANY], 'failed'],
  ['less than twice the odds', [0.18 * MANY, MANY], [0.1 * MANY, MANY], 'passed'],
  ['over twice the odds', [0.19 * MANY, MANY], [0.1 * MANY, MANY], 'failed'],
  ['a site that mostly fails, and then always', [1000, 1000], [700, 1000], 'failed'],
  ['a site that fails everywhere', [1000, 1000], [1000, 1000], 'passed'],
  ['the fix of a broken site', [0, 1000], [1000, 1000], 'passed'],
  ['more bad requests than requests', [5000, 100], [0, 1000], 'failed'],
])('%s', (_name, wave, others, result) => {
  expect(judgeTraffic([sample(wave, others, 'errors')]).result).toBe(result);
  expect(judgeTraffic([sample(wave, others, 'blocked')]).result).toBe(result);
});

test('5xx on other nodes do not excuse blocks in the wave', () => {
  const wave = { requests: 100, errors: 0, blocked: 50 };
  const others = { requests: 100, errors: 50, blocked: 0 };
  expect(judgeTraffic([{ wave, others }])).toEqual({
    result: 'failed',
    detail: '50 of 100 requests were blocked by the WAF, against 0 of 100 on other nodes',
  });
});

test('either span can fail it, and a pass shows the longest', () => {
  const fine = sample([30, 9000], [0, 9000]);
  const broken = sample([30, 30], [0, 300]);
  expect(judgeTraffic([broken, fine]).result).toBe('failed');
  expect(judgeTraffic([sample([0, 30], [0, 300]), broken]).result).toBe('failed');
  expect(judgeTraffic([sample([0, 30], [0, 300]), fine])).toEqual({
    result: 'passed',
    detail: expect.stringMatching(/^30 of 9000 requests got a 5xx, against 0 of 9000/),
  });
});

test('too little traffic is said, and is not a pass', () => {
  const none = { result: 'skipped', detail: 'no traffic' };
  expect(judgeTraffic([])).toEqual(none);
  expect(judgeTraffic([sample([0, 0], [0, 500])])).toEqual(none);
  expect(judgeTraffic([sample([0, 500], [0, 0])]).detail).toBe(
    'no traffic: it takes 20 requests each, and there were 500 in the wave and 0 on other nodes',
  );
});

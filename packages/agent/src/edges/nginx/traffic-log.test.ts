import { randomUUID } from 'node:crypto';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { TrafficLog } from './traffic-log.ts';

const [ZONE, ROLLOUT] = [randomUUID(), randomUUID()];
const TRIAL = `trial.${ROLLOUT}`;

let log: TrafficLog;
let nowMs = 0;
beforeEach(() => {
  log = new TrafficLog();
  vi.spyOn(performance, 'now').mockImplementation(() => nowMs);
});
afterEach(() => vi.restoreAllMocks());

function visit(times: number, label: string, status: number, address = '192.0.2.1') {
  for (let time = 0; time < times; time++) log.add(` ${ZONE} ${label} ${status} - ${address}`);
}

test("a newcomer's burst of refusals counts in full once it is still being refused", () => {
  visit(50, TRIAL, 403);
  expect(log.take()).toMatchObject([{ requests: 4, blocked: 4 }]);
  nowMs += 15_000;
  visit(2, TRIAL, 403);
  expect(log.take()).toMatchObject([{ requests: 48, blocked: 48 }]);
});

test('refusals that were held back stay of their kind, and on their side of the trial', () => {
  visit(50, `control.${ROLLOUT}`, 403);
  visit(50, TRIAL, 403, '192.0.2.2');
  log.take();
  nowMs += 15_000;
  visit(1, TRIAL, 404);
  visit(1, TRIAL, 404, '192.0.2.2');
  expect(log.take()).toMatchObject([{ requests: 48, blocked: 46, refused: 2 }]);
});

test('the past has all the refusals that were sampled', () => {
  visit(30, '+', 404);
  visit(1, TRIAL, 200);
  expect(log.take()).toMatchObject([{ before: { requests: 30, refused: 30 } }]);
});

test('a trial keeps the past that it began with, which is never older than five minutes', () => {
  visit(30, '+', 502);
  nowMs += 4 * 60_000;
  visit(20, '+', 200);
  nowMs += 4 * 60_000;
  for (let round = 0; round < 2; round++) {
    visit(1, `${TRIAL}+`, 502);
    expect(log.take()).toMatchObject([{ before: { requests: 20, errors: 0 } }]);
    nowMs += 10 * 60_000;
  }
});

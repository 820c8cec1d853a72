import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { findSkips } from './checker/skipped-versions.ts';
import { staleAnswers } from './checker/stale-answers.ts';
import { isRollback } from './lineage.ts';
import { buildWithoutHeadCheck } from './mutant.ts';
import { namedPlan } from './plan.ts';
import { removeRun, runFaults } from './run.ts';
import { countRollouts, describeViolations } from './summary.ts';

const distDir = fileURLToPath(new URL('../../dist', import.meta.url));
const seed = 1;
const timeout = 600_000;

const ROUNDS = [
  [
    'kill the publisher',
    'kill one config',
    'pause one poll-gateway',
    'cut config from postgres',
    'put back redis',
  ],
  [
    'pause nats',
    'terminate one poll-gateway',
    'restart redis',
    'pause the publisher',
    'lead every config to a standby',
  ],
  ['flush redis', 'wipe nats', 'pause one config', 'kill one poll-gateway', 'promote a standby'],
  [
    'restore postgres',
    'terminate the publisher',
    'stall poll-gateway from nats',
    'lose tidemark:polls',
  ],
  [
    'long outage of postgres',
    'restart nats',
    'terminate one config',
    'lose tidemark:confirmations',
    'lose tidemark:rollouts:lease',
  ],
];

test('the promises hold through every kind of fault', { timeout }, async ({ signal }) => {
  const run = await runFaults({ seed, plan: namedPlan(seed, ROUNDS), distDir, signal });
  const { history, violations, folder } = run;
  expect(describeViolations(violations, history), `The evidence is in ${folder}`).toEqual([]);
  await removeRun(run);

  // A checker with nothing to judge would find nothing.
  expect(history.rounds).toHaveLength(ROUNDS.length);
  expect(history.timelines).toHaveLength(3);
  expect(history.rereadings).not.toEqual([]);
  const green = history.answers.filter(({ body }) => body?.propagated);
  const ways = new Set(green.map(({ via }) => via));
  expect(ways).toEqual(new Set(['read', 'wait', 'stream', 'client']));
  expect(history.changes.some(({ write }) => isRollback(write))).toBe(true);
  expect(findSkips(history)).not.toEqual([]);
  for (const { polls } of history.nodes) expect(polls).not.toEqual([]);
  expect(history.failures.map(({ request }) => request)).toContain('poll');
  const rollouts = countRollouts(history);
  expect(rollouts.completed).toBeGreaterThan(rollouts.promoted);
  expect(rollouts.failed).toBeGreaterThan(0);
  expect(rollouts.withdrawn).toBeGreaterThan(0);
});

test('the checker catches a build without the head check', { timeout }, async ({ signal }) => {
  const mutantDir = await mkdtemp(join(tmpdir(), 'tidemark-mutant-'));
  onTestFinished(() => rm(mutantDir, { recursive: true, force: true }));
  await buildWithoutHeadCheck(distDir, mutantDir);

  // While NATS is frozen, config acknowledges changes that propagation cannot hear of.
  const rounds = Array.from({ length: 10 }, () => ['pause nats']);
  const run = await runFaults({
    seed,
    plan: namedPlan(seed, rounds),
    distDir: mutantDir,
    signal,
    afterRound: (_round, history) => staleAnswers(history).length > 0,
  });
  await removeRun(run);
  expect(run.violations.map(({ check }) => check)).toContain('stale answer');
});

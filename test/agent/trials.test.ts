import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PollRequest } from '@tidemark/contracts';
import { expect, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { folderNode, REFUSE_BAD_FILE } from './folder-node.ts';
import { defaultCheck, edited, onTrial, zone } from './scripted-gateway.ts';

const a = zone('a.example', { settings: { waf_level: 'off', origin: 'https://a.example.net' } });
const LOGIN = { host: 'www.a.example', path: '/login?next=$(id)', status: 302, compare: false };

const hasTrials = (poll: PollRequest) => poll.trials?.length;

/** A node serving `a`, whose `verify` runs `answer` for a check. `$n` counts the checks from 1. */
async function checkingNode(answer: string, options = {}) {
  const node = await folderNode();
  const log = join(node.root, 'checks');
  const verify = `[ -n "$TIDEMARK_CHECK_PATH" ] || exit 0
    cd '${node.root}'
    echo "$TIDEMARK_CHECK_HOST$TIDEMARK_CHECK_PATH" >> checks
    n=$(wc -l < checks)
    status() { echo "tidemark-check: $1"; }
    ${answer}`;
  const start = () => node.start({ verify, ...options });
  const agent = start();
  await node.gateway.confirmed([a]);
  const asked = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []);
  return {
    ...node,
    agent,
    start,
    asked,
    askedAgain(times: number) {
      const wanted = asked().length + times;
      return eventually(() => expect(asked().length).toBeGreaterThanOrEqual(wanted));
    },
  };
}

test('only an agent with a verify command offers to run checks', async () => {
  const node = await folderNode();
  const first = node.start();
  const { capabilities } = await node.gateway.confirmed([a]);
  expect(capabilities.filter((name) => name.startsWith('rollout'))).toEqual(['rollouts']);
  await first.stop();
  node.start({ verify: 'true' });
  expect((await node.gateway.confirmed([a])).capabilities).toEqual([
    ...capabilities,
    'rollout_checks',
  ]);
});

test('a check is run before the trial and during it, and ends with it', async () => {
  const node = await checkingNode(
    'if grep -q new "$1"; then status 302; else status 200; fi; echo noise',
  );
  const trial = onTrial(a, edited(a, 'new'), [LOGIN]);
  const cursor = node.gateway.publish([trial]);
  expect(await node.gateway.next(hasTrials)).toMatchObject({
    applied: cursor,
    trials: [{ rollout_id: trial.rollout.id, checks: [{ status: 302, before: 200 }] }],
  });
  expect(node.served(a.name)).toEqual(trial);
  await node.askedAgain(2);
  expect(new Set(node.asked())).toEqual(new Set(['www.a.example/login?next=$(id)']));

  expect((await node.gateway.confirmed([a])).trials).toBeUndefined();
  expect(node.served(a.name)).toEqual(a);
  const runs = node.asked().length;
  await node.gateway.next();
  expect(node.asked()).toHaveLength(runs);
});

test('a check that fails later is reported, and stays so though the site recovers', async () => {
  const node = await checkingNode('status $(cat status)');
  const setStatus = (status: string) =>
    writeFileSync(join(node.root, 'status'), status, { flag: 'r+' });
  writeFileSync(join(node.root, 'status'), '200');
  node.gateway.publish([onTrial(a, edited(a, 'new'))]);
  await node.gateway.next(hasTrials);

  setStatus('502');
  const { trials } = await node.gateway.next((poll) => poll.trials[0].checks[0].status !== 200);
  expect(trials[0].checks).toEqual([{ status: 502, before: 200 }]);
  setStatus('200');
  expect((await node.gateway.next()).trials).toEqual(trials);
});

test("a command that fails is a check with no answer, in the command's words", async () => {
  const node = await checkingNode(
    'if grep -q new "$1"; then echo refused >&2; exit 7; fi; status 200',
  );
  node.gateway.publish([onTrial(a, edited(a, 'new'))]);
  const { trials, rejected } = await node.gateway.next(hasTrials);
  const error = 'the verify command exited with 7: refused';
  expect([trials[0].checks, rejected]).toEqual([[{ status: 0, before: 200, error }], []]);
});

test('a lost request fails no check, and is not taken for the state before', async () => {
  const node = await checkingNode('case $n in 1|3|5|6) exit 7;; esac; status 200');
  node.gateway.publish([onTrial(a, edited(a, 'new'))]);
  await node.gateway.next(hasTrials);
  await node.askedAgain(5);
  const results = node.gateway.polls.filter(hasTrials).flatMap((poll) => poll.trials[0].checks);
  for (const result of results) expect(result).toEqual({ status: 200, before: 200 });
});

test("a slow answer that may be the trial's own is not taken for the one before", async () => {
  const node = await checkingNode('until grep -q new "$1"; do sleep 0.02; done; status 502');
  node.gateway.publish([onTrial(a, edited(a, 'new'))]);
  expect((await node.gateway.next(hasTrials)).trials[0].checks).toEqual([{ status: 502 }]);
});

test('a trial is not compared with a broken one that it replaces', async () => {
  const node = await checkingNode('if grep -q new "$1"; then status 502; else status 200; fi');
  node.gateway.publish([onTrial(a, edited(a, 'new'))]);
  await node.gateway.next(hasTrials);
  const second = onTrial(a, edited(a, 'newer'));
  node.gateway.publish([second]);
  const poll = await node.gateway.next(
    ({ trials }) => trials?.[0].rollout_id === second.rollout.id,
  );
  expect(poll.trials[0].checks).toEqual([{ status: 502 }]);
});

test.each(['true', 'echo served', 'echo 200', 'echo 000', 'echo tidemark-check: 123'])(
  'a command that ignores checks cannot run them: %s',
  async (verify) => {
    const node = await folderNode();
    node.start({ verify });
    node.gateway.publish([onTrial(a, {}, [defaultCheck(a), LOGIN])]);
    expect((await node.gateway.next(hasTrials)).trials[0].checks).toEqual([null, null]);
  },
);

test('checks of many rollouts run no more than eight commands at once', async () => {
  const node = await checkingNode(
    'mkdir -p busy; touch busy/$$; ls busy | wc -l >> counts; sleep 0.1; rm busy/$$; status 200',
  );
  const checks = ['/a', '/b', '/c', '/d', '/e'].map((path) => ({ ...LOGIN, path, status: 200 }));
  const zones = ['b', 'c', 'd', 'e'].map((label) => zone(`${label}.example`));
  const checksOf = ({ name }) => checks.map((check) => ({ ...check, host: name }));
  node.gateway.publish(zones.map((each) => onTrial(each, {}, checksOf(each))));
  await node.gateway.next((poll) => poll.trials?.length === zones.length);
  const counts = readFileSync(join(node.root, 'counts'), 'utf8').trim().split('\n').map(Number);
  expect(Math.max(...counts)).toBeLessThanOrEqual(8);
});

test("no check is run for another zone's host", async () => {
  const node = await checkingNode('status 200');
  const foreign = ['b.example', 'nota.example'].map((host) => ({ ...LOGIN, host }));
  node.gateway.publish([onTrial(a, {}, foreign)]);
  const { trials } = await node.gateway.next((poll) => poll.trials?.length === 1);
  expect(trials.flatMap(({ checks }) => checks)).toEqual([null, null]);
  expect(node.asked()).toEqual([]);
});

test('a refused trial is no rejection of the version, unless the node lacks that too', async () => {
  const node = await checkingNode('status 200', { check: REFUSE_BAD_FILE });
  const trial = onTrial(a, edited(a, 'BAD'));
  const { rejected, trials } = await node.gateway.confirmed([trial]);
  const rejection = expect.stringContaining('a.example has a bad record');
  expect([rejected, trials]).toEqual([[], [{ rollout_id: trial.rollout.id, rejection }]]);
  expect(node.served(a.name)).toEqual(a);

  const onNextVersion = await node.gateway.confirmed([{ ...trial, version: 2 }]);
  expect(onNextVersion.rejected).toMatchObject([{ version: 2, serving_version: 1 }]);
});

test('a node that cannot take a trial back says so', async () => {
  const node = await folderNode();
  const check = node.switchable('check');
  node.start({ check: check.command });
  await node.gateway.confirmed([a]);
  await node.gateway.confirmed([onTrial(a, edited(a, 'new'))]);
  check.off();
  expect((await node.gateway.confirmed([a])).rejected).toMatchObject([{ zone_id: a.zone_id }]);
});

test('a restart in a trial checks it afresh, and one after its end drops it', async () => {
  const node = await checkingNode('status 200');
  const { gateway } = node;
  const trial = onTrial(a, edited(a, 'new'));
  const cursor = gateway.publish([trial]);
  const { boot_id } = await gateway.next(hasTrials);
  await node.agent.stop();

  const second = node.start();
  const poll = await gateway.next((next) => next.boot_id !== boot_id && hasTrials(next));
  expect([poll.applied, node.served(a.name)]).toEqual([cursor, trial]);
  // The trial itself must not stand in for what came before it.
  expect(poll.trials).toEqual([{ rollout_id: trial.rollout.id, checks: [{ status: 200 }] }]);
  await second.stop();

  const withdrawn = gateway.publish([a]);
  node.start();
  expect((await gateway.next((next) => next.applied === withdrawn)).trials).toBeUndefined();
  expect(node.served(a.name)).toEqual(a);
});

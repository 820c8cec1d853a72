import { setTimeout as sleep } from 'node:timers/promises';
import { zoneName } from '../seed.ts';
import { startTidemark, type Tidemark } from '../systems/tidemark.ts';
import { type RolloutParams, startTrialFleet, waitUntilBaking } from '../systems/trial-fleet.ts';
import {
  cpuMs,
  type Finding,
  formatMs,
  formatRatio,
  formatSpread,
  readMetric,
  Scope,
  spreadOf,
  timeMs,
} from '../tools.ts';

const NODES = 1000;
const ROLLOUTS = 100;
const TARGET = 1.3;
const TURNS = 3;
const CHANGES_PER_TURN = 15;
const PAUSE_MS = 275;
const SETTLE_MS = 2000;
const GIVE_UP_MS = 120_000;

/** What is measured in one state of the fleet, over all turns. */
class Tally {
  readonly changesMs: number[] = [];
  gatewayMs = 0;
  propagationMs = 0;
  polls = 0;

  /** Changes a zone that is in no rollout. */
  async addTurn({ gateway, propagation, changeAndWait }: Tidemark): Promise<void> {
    const read = async () => ({
      gatewayMs: await cpuMs(gateway.process.child.pid),
      propagationMs: await cpuMs(propagation.process.child.pid),
      polls: await readMetric(gateway.url, 'tidemark_gateway_polls_total'),
    });
    await sleep(SETTLE_MS);
    const before = await read();
    for (let change = 0; change < CHANGES_PER_TURN; change++) {
      this.changesMs.push(await timeMs(changeAndWait));
      await sleep(PAUSE_MS);
    }
    const after = await read();
    this.gatewayMs += after.gatewayMs - before.gatewayMs;
    this.propagationMs += after.propagationMs - before.propagationMs;
    this.polls += after.polls - before.polls;
  }
}

/** Each is on a tenth of the fleet, so with a hundred a node has about ten trials. */
async function startRollouts({ stack }: Tidemark, count: number): Promise<RolloutParams[]> {
  const body = { settings: { waf_level: 'high' as const }, waves: ['10%'], bake: '1h' };
  const started: RolloutParams[] = [];
  for (let place = 1; place <= count; place++) {
    const params = { org: stack.org, zone: zoneName(place) };
    const { id } = await stack.client.call('startRollout', { params, body });
    started.push({ ...params, rollout: id });
  }
  for (const params of started) await waitUntilBaking(stack.client, params);
  return started;
}

/** It also checks that they were under way, and heard the traffic, for as long as was measured. */
async function abortRollouts({ stack: { client } }: Tidemark, started: RolloutParams[]) {
  for (const params of started) {
    const { state, waves } = await client.call('getRollout', { params });
    const { result } = waves[0].gates.traffic;
    if (state !== 'running' || result !== 'passed') {
      throw new Error(`a rollout is ${state}, with its traffic gate ${result}`);
    }
    await client.call('abortRollout', { params, body: {} });
  }
  for (const params of started) {
    const { outcome } = await client.waitForRollout({ ...params, timeoutMs: GIVE_UP_MS });
    if (outcome !== 'withdrawn') throw new Error(`an aborted rollout ended in "${outcome}"`);
  }
}

function compare(measure: string, tally: Tally, none: Tally): Finding[] {
  const [spread, usual] = [spreadOf(tally.changesMs), spreadOf(none.changesMs)];
  const [pollMs, usualPollMs] = [tally.gatewayMs / tally.polls, none.gatewayMs / none.polls];
  const perChange = ({ propagationMs, changesMs }: Tally) =>
    formatMs(propagationMs / changesMs.length);
  return [
    {
      measure,
      result: `${formatRatio(spread.median / usual.median)}: ${formatSpread(spread)} against ${formatSpread(usual)}`,
      target: `≤ ${TARGET}×`,
      met: spread.median / usual.median <= TARGET,
    },
    {
      measure: "… the gateway's CPU per poll",
      result: `${formatRatio(pollMs / usualPollMs)}: ${formatMs(pollMs)} against ${formatMs(usualPollMs)}`,
    },
    {
      measure: "… propagation's CPU per change",
      result: `${perChange(tally)} against ${perChange(none)}`,
    },
  ];
}

/** The states take turns on one fleet: a second fleet's rollouts would slow the first too. */
export function measureManyRollouts(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: NODES, zones: ROLLOUTS + 1 });
    const withTraffic = await startTrialFleet(scope, tidemark);
    const [warmUp, none, one, quiet, visited] = Array.from({ length: 5 }, () => new Tally());
    await warmUp.addTurn(tidemark);
    for (let turn = 0; turn < TURNS; turn++) {
      await none.addTurn(tidemark);
      const single = await startRollouts(tidemark, 1);
      await withTraffic(() => one.addTurn(tidemark));
      await abortRollouts(tidemark, single);
      const started = await startRollouts(tidemark, ROLLOUTS);
      await quiet.addTurn(tidemark);
      await withTraffic(() => visited.addTurn(tidemark));
      await abortRollouts(tidemark, started);
    }
    return [
      ...compare('An ordinary change on 1,000 nodes, with one rollout against none', one, none),
      ...compare('The same, with 100 rollouts and no traffic', quiet, none),
      ...compare(
        'The same, with 100 rollouts and each node reporting traffic every second',
        visited,
        none,
      ),
    ];
  });
}

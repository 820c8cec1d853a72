import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Series, writeChart } from '../chart.ts';
import type { SystemName } from '../systems/contestant.ts';
import {
  type Finding,
  formatCount,
  formatRatio,
  formatSpread,
  Scope,
  type Spread,
  spreadOf,
} from '../tools.ts';

export const SYSTEMS: SystemName[] = ['Tidemark', 'floor', 'Consul', 'etcd', 'etcd-json'];

/** Servers run for months, and a JavaScript one is several times slower in its first seconds. */
const WARM_UP_MS = 10_000;
/** Each etcd client is a whole gRPC stack, and more of them measure only the load generator. */
const MOST_ETCD_NODES = 3000;

const TARGETS: Record<number, Partial<Record<SystemName, number>>> = {
  100: { floor: 3, Consul: 1, etcd: 1, 'etcd-json': 1 },
  1000: { floor: 1.8, Consul: 0.5, etcd: 0.35, 'etcd-json': 0.35 },
  10000: { floor: 1.5, Consul: 0.5 },
};

/** Starts a system and warms it up. Returns the function that times one change. */
async function enter(scope: Scope, name: SystemName, nodes: number) {
  const child = fork(new URL('../systems/contestant.ts', import.meta.url), [name, String(nodes)]);
  const exited = once(child, 'exit');
  scope.watch(exited.then(() => Promise.reject(new Error(`${name} ended early`))));
  scope.defer(() => {
    if (child.connected) child.disconnect();
    return exited;
  });
  await once(child, 'message');

  async function timeChange(): Promise<number> {
    child.send('change');
    const [tookMs] = await once(child, 'message');
    // Lets every node get back to waiting, and the system finish what it does afterwards.
    await sleep(150 + nodes / 8);
    return tookMs;
  }

  const warmAtMs = performance.now() + WARM_UP_MS;
  while (performance.now() < warmAtMs) await timeChange();
  return timeChange;
}

/** The systems take turns, since a shared machine's speed drifts by more than they differ. */
function race(names: SystemName[], nodes: number): Promise<Map<SystemName, Spread>> {
  return Scope.run(async (scope) => {
    const entrants = [];
    for (const name of names) {
      entrants.push({ name, timeChange: await enter(scope, name, nodes), samples: [] });
    }
    for (let turn = 0; turn < (nodes > 1000 ? 15 : 40); turn++) {
      // In both orders, so that what one leaves running does not always fall on the same other.
      const order = turn % 2 === 0 ? entrants : entrants.toReversed();
      for (const { timeChange, samples } of order) samples.push(await timeChange());
    }
    return new Map(entrants.map(({ name, samples }) => [name, spreadOf(samples)]));
  });
}

function findingsOf(nodes: number, spreads: Map<SystemName, Spread>): Finding[] {
  const results = [...spreads].map(([name, spread]) => `${name} ${formatSpread(spread)}`);
  const findings: Finding[] = [
    { measure: `Change to all confirmed, ${formatCount(nodes)} nodes`, result: results.join('; ') },
  ];
  for (const [name, { median }] of spreads) {
    const limit = TARGETS[nodes]?.[name];
    if (!limit || !spreads.has('Tidemark')) continue;
    const ratio = spreads.get('Tidemark').median / median;
    findings.push({
      measure: `… against ${name}`,
      result: formatRatio(ratio),
      target: `≤ ${limit}×`,
      met: ratio <= limit,
    });
  }
  return findings;
}

export interface HeadlineOptions {
  sizes: number[];
  systems: SystemName[];
  chart?: string;
}

/** From sending a change until the caller learns that every node has confirmed it. */
export async function measureHeadline(options: HeadlineOptions): Promise<Finding[]> {
  const { sizes, systems, chart } = options;
  const series: Series = new Map(systems.map((name) => [name, new Map()]));
  const findings: Finding[] = [];
  for (const nodes of sizes) {
    const names = systems.filter((name) => !name.startsWith('etcd') || nodes <= MOST_ETCD_NODES);
    const spreads = await race(names, nodes);
    for (const [name, { median }] of spreads) series.get(name).set(nodes, median);
    findings.push(...findingsOf(nodes, spreads));
  }
  if (chart) await writeChart(chart, series);
  return findings;
}

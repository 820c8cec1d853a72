import { setTimeout as sleep } from 'node:timers/promises';
import { type Series, writeChart } from '../chart.ts';
import { startConsul } from '../systems/consul.ts';
import { startEtcd } from '../systems/etcd.ts';
import { startFloor } from '../systems/floor.ts';
import { startTidemark } from '../systems/tidemark.ts';
import {
  type Finding,
  formatCount,
  formatRatio,
  formatSpread,
  Scope,
  type Spread,
  spreadOf,
  timeMs,
} from '../tools.ts';

const WARM_UP_CHANGES = 5;
/** Each etcd client is a whole gRPC stack, and more of them measure only the load generator. */
const MOST_ETCD_NODES = 3000;

const SYSTEMS = {
  floor: startFloor,
  Tidemark: async (scope: Scope, nodes: number) => {
    const tidemark = await startTidemark(scope, { nodes, zones: 1 });
    await tidemark.startFleet();
    return () => tidemark.changeAndWait();
  },
  Consul: startConsul,
  etcd: startEtcd,
};
type SystemName = keyof typeof SYSTEMS;

const TARGETS: Record<number, Partial<Record<SystemName, number>>> = {
  1000: { floor: 1.5, Consul: 0.6, etcd: 0.35 },
  10000: { floor: 1.5, Consul: 0.6 },
};

function measureSystem(name: SystemName, nodes: number): Promise<Spread> {
  return Scope.run(async (scope) => {
    const changeAndWait = await SYSTEMS[name](scope, nodes);
    const samples: number[] = [];
    const changes = WARM_UP_CHANGES + (nodes > 1000 ? 10 : 30);
    for (let change = 0; change < changes; change++) {
      // Lets every node get back to waiting.
      await sleep(150 + nodes / 8);
      samples.push(await timeMs(changeAndWait));
    }
    return spreadOf(samples.slice(WARM_UP_CHANGES));
  });
}

export interface HeadlineOptions {
  sizes: number[];
  systems: string[];
  chart?: string;
}

/** From sending a change until the caller learns that every node has confirmed it. */
export async function measureHeadline({
  sizes,
  systems,
  chart,
}: HeadlineOptions): Promise<Finding[]> {
  const names = (Object.keys(SYSTEMS) as SystemName[]).filter((name) =>
    systems.includes(name.toLowerCase()),
  );
  const series: Series = new Map(names.map((name) => [name, new Map()]));
  const findings: Finding[] = [];
  for (const nodes of sizes) {
    const results: string[] = [];
    for (const name of names.filter(
      (candidate) => candidate !== 'etcd' || nodes <= MOST_ETCD_NODES,
    )) {
      const spread = await measureSystem(name, nodes);
      series.get(name).set(nodes, spread.median);
      results[name === 'Tidemark' ? 'unshift' : 'push'](`${name} ${formatSpread(spread)}`);
      console.error(`  ${formatCount(nodes)} nodes, ${name}: ${formatSpread(spread)}`);
    }
    findings.push({
      measure: `Change to all confirmed, ${formatCount(nodes)} nodes`,
      result: results.join('; '),
      target: '',
    });

    for (const [name, limit] of Object.entries(TARGETS[nodes] ?? {})) {
      const ratio = series.get('Tidemark')?.get(nodes) / series.get(name)?.get(nodes);
      if (Number.isNaN(ratio)) continue;
      findings.push({
        measure: `… against ${name}`,
        result: formatRatio(ratio),
        target: `≤ ${limit}×`,
        met: ratio <= limit,
      });
    }
  }
  if (chart) await writeChart(chart, series);
  return findings;
}

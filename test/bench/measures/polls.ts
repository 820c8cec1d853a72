import { setTimeout as sleep } from 'node:timers/promises';
import { Connection } from '../connection.ts';
import { startConsulServer } from '../systems/consul.ts';
import { startBareServer } from '../systems/floor.ts';
import { listAll, poll } from '../systems/polling-fleet.ts';
import { startTidemark } from '../systems/tidemark.ts';
import {
  type Finding,
  formatCount,
  formatMb,
  formatRatio,
  formatSpread,
  memoryBytes,
  Scope,
  spreadOf,
  timeMs,
} from '../tools.ts';

const CONNECTIONS = 100;
const NODES = 1000;
const WARM_UP_MS = 3000;
const MEASURE_MS = 10_000;

/** Requests a second, with every connection sending its next as soon as it has an answer. */
async function throughput(
  url: string,
  send: (connection: Connection, turn: number) => Promise<unknown>,
): Promise<number> {
  const startMs = performance.now() + WARM_UP_MS;
  let turn = 0;
  let answered = 0;
  async function drive(): Promise<void> {
    const connection = new Connection(url);
    while (performance.now() < startMs + MEASURE_MS) {
      await send(connection, turn++);
      if (performance.now() >= startMs) answered += 1;
    }
    connection.close();
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, drive));
  return answered / (MEASURE_MS / 1000);
}

export async function measurePolls(): Promise<Finding[]> {
  let sendPoll: Parameters<typeof throughput>[1];
  const ours = await Scope.run(async (scope) => {
    const { gateway, tokens, connect } = await startTidemark(scope, { nodes: NODES, zones: 1 });
    const applied = await listAll(connect(gateway.url), tokens[0]);
    sendPoll = (connection, seq) =>
      poll(connection, tokens[seq % NODES], { applied, boot_id: 'bench', seq });
    return throughput(gateway.url, sendPoll);
  });
  const empty = await Scope.run(async (scope) =>
    throughput(await startBareServer(scope, 'fastify'), sendPoll),
  );
  const consul = await Scope.run(async (scope) =>
    throughput(await startConsulServer(scope), (connection, turn) =>
      connection.ask({ method: 'PUT', path: `/v1/kv/acks/${turn % NODES}`, body: String(turn) }),
    ),
  );
  return [
    {
      measure: 'Polls a second with nothing new, each recorded',
      result: `${formatCount(ours)}; empty Fastify route ${formatCount(empty)}; Consul's writes ${formatCount(consul)}`,
      target: '',
    },
    {
      measure: '… against the empty route',
      result: formatRatio(ours / empty),
      target: '≥ 0.6×',
      met: ours / empty >= 0.6,
    },
    {
      measure: '… against Consul',
      result: formatRatio(ours / consul),
      target: '≥ 2×',
      met: ours / consul >= 2,
    },
  ];
}

const LARGE_FLEET = 100_000;
const INTERVAL_MS = 30_000;
const INTERVALS = 10;
const SHARED_CONNECTIONS = 1000;

/** Plain nodes, each on time every 30 s. They share connections, as they would behind an ingress. */
export function measureLargeFleet(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const { stack, gateway, propagation, tokens, connect, zonePath } = await startTidemark(scope, {
      nodes: LARGE_FLEET,
      zones: 1,
    });
    const applied = await listAll(connect(gateway.url), tokens[0]);
    const startMs = performance.now();
    const lateMs: number[] = [];
    let errors = 0;

    async function drive(first: number): Promise<void> {
      const connection = connect(gateway.url);
      for (let turn = first; turn < LARGE_FLEET * INTERVALS; turn += SHARED_CONNECTIONS) {
        const dueMs = startMs + (turn * INTERVAL_MS) / LARGE_FLEET;
        await sleep(Math.max(0, dueMs - performance.now()));
        await poll(connection, tokens[turn % LARGE_FLEET], { applied }).catch(() => errors++);
        lateMs.push(performance.now() - dueMs);
      }
    }

    let mostOffline = 0;
    async function watch(): Promise<void> {
      const reader = connect(propagation.url);
      // Until its first poll, a node is rightly offline.
      for (let interval = 2; interval <= INTERVALS; interval++) {
        await sleep(startMs + interval * INTERVAL_MS - performance.now());
        const text = await reader.ask({
          path: `${zonePath('zone-0.test')}/propagation?limit=0`,
          token: stack.token,
        });
        mostOffline = Math.max(mostOffline, LARGE_FLEET - JSON.parse(text).summary.converged);
      }
    }

    const drivers = Array.from({ length: SHARED_CONNECTIONS }, (_unused, first) => drive(first));
    const tookMs = await timeMs(() => Promise.all([...drivers, watch()]));
    const memory = await Promise.all(
      [gateway, propagation].map(({ process }) => memoryBytes(process.child.pid, 'VmHWM')),
    );
    const result =
      `${formatCount(lateMs.length)} polls in ${Math.round(tookMs / 1000)} s, answered in ${formatSpread(spreadOf(lateMs))}; ` +
      `${errors} errors, ${mostOffline} offline; gateway ${formatMb(memory[0])}, propagation ${formatMb(memory[1])}`;
    const target = 'no error, no false `offline`';
    return [
      {
        measure: '100,000 nodes polling one gateway every 30 s',
        result,
        target,
        met: errors + mostOffline === 0,
      },
    ];
  });
}

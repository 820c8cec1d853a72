import { setTimeout as sleep } from 'node:timers/promises';
import { useRolloutsAndCertificates } from '../systems/in-use.ts';
import { poll } from '../systems/polling-fleet.ts';
import { startTidemark } from '../systems/tidemark.ts';
import {
  type Finding,
  formatCount,
  formatMb,
  formatSpread,
  memoryBytes,
  Scope,
  spreadOf,
  timeMs,
} from '../tools.ts';

const LARGE_FLEET = 100_000;
const INTERVAL_MS = 30_000;
const INTERVALS = 10;
const MOST_LATE_MS = 5000;
const SHARED_CONNECTIONS = 1000;

/** Plain nodes, each on time every 30 s. They share connections, as they would behind an ingress. */
export function measureLargeFleet(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: LARGE_FLEET, zones: 1 });
    const { stack, gateway, propagation, tokens, connect, zonePath } = tidemark;
    await useRolloutsAndCertificates(scope, tidemark);
    const applied = await tidemark.latestCursor();
    const startMs = performance.now();
    const lateMs: number[] = [];
    let errors = 0;

    async function drive(first: number): Promise<void> {
      const connection = connect(gateway.url);
      for (let turn = first; turn < LARGE_FLEET * INTERVALS; turn += SHARED_CONNECTIONS) {
        if (connection.isClosed) return;
        const dueMs = startMs + (turn * INTERVAL_MS) / LARGE_FLEET;
        await sleep(Math.max(0, dueMs - performance.now()));
        await poll(connection, tokens[turn % LARGE_FLEET], { applied }).catch(() => errors++);
        lateMs.push(performance.now() - dueMs);
      }
    }

    let mostOffline = 0;
    async function watch(): Promise<void> {
      const reader = connect(propagation.url);
      for (let interval = 1; interval <= INTERVALS; interval++) {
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
    const target = 'no error, no false `offline`; no poll 5 s late';
    return [
      {
        measure: '100,000 nodes polling one gateway every 30 s',
        result,
        target,
        met: errors + mostOffline === 0 && spreadOf(lateMs).max < MOST_LATE_MS,
      },
    ];
  });
}

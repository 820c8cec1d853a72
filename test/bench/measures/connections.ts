import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { zoneName } from '../seed.ts';
import { changeSettings, startEdge, startOrigin, visit } from '../systems/edge.ts';
import { startTidemark } from '../systems/tidemark.ts';
import {
  type Finding,
  formatCount,
  formatMb,
  formatMs,
  inBatches,
  memoryBytes,
  Scope,
  timeMs,
} from '../tools.ts';

const CONNECTIONS = 10_000;
/** Each connection takes two files, which is more than one worker gets under a common `ulimit -n`. */
const WORKERS = 4;

async function memoryOfWorkers(masterPid: number): Promise<number> {
  const children = await readFile(`/proc/${masterPid}/task/${masterPid}/children`, 'utf8');
  const sizes = await Promise.all(
    children
      .trim()
      .split(' ')
      .map((pid) => memoryBytes(Number(pid), 'VmRSS')),
  );
  return sizes.reduce((sum, size) => sum + size);
}

/** Holds streams open through an edge at the default WAF level, and changes another zone under them. */
export function measureConnections(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: 1, zones: 2 });
    const origin = await startOrigin(scope);
    const proxy = async (zone: string) =>
      tidemark.waitFor(zone, await changeSettings(tidemark, zone, { origin }));
    const edge = await startEdge(scope, tidemark.gateway.url, tidemark.tokens[0], {
      workers: WORKERS,
    });
    await proxy(zoneName(0));

    const bodies: Promise<string>[] = [];
    await inBatches(Array.from({ length: CONNECTIONS }), 200, async () => {
      bodies.push(text(await visit(edge.httpPort, zoneName(0), '/stream')).catch(String));
    });
    const bytes = await memoryOfWorkers(await edge.nginxPid());
    const changeMs = await timeMs(() => proxy(zoneName(1)));
    await visit(edge.httpPort, zoneName(1), '/release');
    const whole = (await Promise.all(bodies)).filter((body) => body === 'openend').length;
    return [
      {
        measure: `${formatCount(CONNECTIONS)} open streams on one edge, while another zone changes`,
        result: `${formatCount(whole)} ended whole; workers ${formatMb(bytes)}; the change took ${formatMs(changeMs)}`,
        target: 'all',
        met: whole === CONNECTIONS,
      },
    ];
  });
}

import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startFloor } from '../systems/floor.ts';
import { startTidemarkFleet } from '../systems/tidemark.ts';
import { type Finding, formatMs, Scope } from '../tools.ts';

const NODES = 1000;
const CHANGES = 30;
const PROGRAM = /poll-gateway|propagation|serve config|redis|nats|postgres|bare-server/;

const read = (pid: number, file: string): string => readFileSync(`/proc/${pid}/${file}`, 'utf8');

/** Adds the CPU time of a process and of all below it to `spentMs`, by program. */
function addCpuMs(pid: number, spentMs: Map<string, number>): Map<string, number> {
  const program = PROGRAM.exec(read(pid, 'cmdline').replaceAll('\0', ' '))?.[0];
  const name = pid === process.pid ? 'load generator' : program?.replace('serve ', '');
  for (const thread of readdirSync(`/proc/${pid}/task`)) {
    const ms = Number.parseInt(read(pid, `task/${thread}/schedstat`), 10) / 1e6;
    if (name) spentMs.set(name, (spentMs.get(name) ?? 0) + ms);
    for (const child of read(pid, `task/${thread}/children`).match(/\d+/g) ?? []) {
      addCpuMs(Number(child), spentMs);
    }
  }
  return spentMs;
}

function profile(system: string, start: typeof startFloor): Promise<Finding> {
  return Scope.run(async (scope) => {
    const changeAndWait = await start(scope, NODES);
    async function run(): Promise<Map<string, number>> {
      for (let change = 0; change < CHANGES; change++) {
        await changeAndWait();
        await sleep(250);
      }
      return addCpuMs(process.pid, new Map());
    }

    const [warm, done] = [await run(), await run()];
    const shares = [...done].map(([name, ms]) => ({ name, ms: (ms - warm.get(name)) / CHANGES }));
    shares.sort((a, b) => b.ms - a.ms);
    return {
      measure: `CPU for one change on 1,000 nodes, ${system}`,
      result: shares.map(({ name, ms }) => `${name} ${formatMs(ms)}`).join(', '),
    };
  });
}

export async function measureProfile(): Promise<Finding[]> {
  return [await profile('Tidemark', startTidemarkFleet), await profile('floor', startFloor)];
}

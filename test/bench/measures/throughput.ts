import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildRelease } from '../../compatibility/cross-release/build-releases.ts';
import { RELEASES } from '../../compatibility/cross-release/releases.ts';
import { launcherOf } from '../../support/processes.ts';
import { zoneName } from '../seed.ts';
import { editOf, startCallers } from '../systems/neighbour.ts';
import { startTidemark, type Tidemark } from '../systems/tidemark.ts';
import { type Finding, formatCount, formatRatio, Scope, spreadOf, timeMs } from '../tools.ts';

const SIZE = { nodes: 10, zones: 100 };
const TURNS = 5;
const TURN_MS = 4000;

/** With one writer for each zone. */
async function changesPerSecond(tidemark: Tidemark): Promise<number> {
  const { zonePath, stack } = tidemark;
  const callers = startCallers(tidemark, SIZE.zones, (caller) =>
    editOf(zonePath(zoneName(caller)), stack.token),
  );
  const tookMs = await timeMs(() => sleep(TURN_MS).then(callers.stop));
  await tidemark.changeAndWait();
  return (callers.counts.done * 1000) / tookMs;
}

export function measureThroughput(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const [{ version, commit }] = RELEASES;
    const dir = join(await scope.tempDir(), version);
    await buildRelease(commit, dir);
    const systems = [
      await startTidemark(scope, SIZE),
      await startTidemark(scope, SIZE, { launch: launcherOf(dir) }),
    ];
    const samples: number[][] = [[], []];
    for (const system of systems) await system.startFleet({ discardsZones: true });
    // The first two turns only warm up.
    for (let turn = 0; turn < 2 + TURNS; turn++) {
      for (const [place, system] of systems.entries())
        samples[place].push(await changesPerSecond(system));
    }
    const [ours, released] = samples.map((all) => spreadOf(all.slice(2)).median);
    return [
      {
        measure: `Changes a second over 100 zones, against ${version}`,
        result: `${formatRatio(ours / released)}: ${formatCount(ours)} against ${formatCount(released)}`,
        target: '≥ 2×',
        met: ours / released >= 2,
      },
    ];
  });
}

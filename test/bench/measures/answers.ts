import { zoneName } from '../seed.ts';
import { startBareServer } from '../systems/floor.ts';
import { useRolloutsAndCertificates } from '../systems/in-use.ts';
import { startTidemark } from '../systems/tidemark.ts';
import {
  type Finding,
  formatCount,
  formatRatio,
  formatSpread,
  Scope,
  spreadOf,
  timeMs,
} from '../tools.ts';

const WARM_UP_READS = 40;
const READS = 100;

function measureAt(nodes: number): Promise<Finding> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes, zones: 1 });
    const { stack, propagation, connect, zonePath, startFleet, changeAndWait } = tidemark;
    await useRolloutsAndCertificates(scope, tidemark);
    await startFleet();
    await changeAndWait();
    const [ours, bare] = [
      connect(propagation.url),
      connect(await startBareServer(scope, 'fastify')),
    ];
    const read = () =>
      ours.ask({ path: `${zonePath(zoneName(0))}/propagation`, token: stack.token });
    await bare.ask({ method: 'PUT', path: '/rows', body: await read() });

    const samples: [number[], number[]] = [[], []];
    for (let turn = 0; turn < WARM_UP_READS + READS; turn++) {
      samples[0].push(await timeMs(read));
      samples[1].push(await timeMs(() => bare.ask({ path: '/rows' })));
    }
    const [answer, floor] = samples.map((all) => spreadOf(all.slice(WARM_UP_READS)));
    const ratio = answer.median / floor.median;
    return {
      measure: `A whole propagation answer, ${formatCount(nodes)} nodes`,
      result: `${formatRatio(ratio)}: ${formatSpread(answer)}; a bare route with the same rows ${formatSpread(floor)}`,
      target: '≤ 3×',
      met: ratio <= 3,
    };
  });
}

export async function measureAnswers(): Promise<Finding[]> {
  return [await measureAt(1000), await measureAt(10_000)];
}

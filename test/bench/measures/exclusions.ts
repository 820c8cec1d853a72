import { Agent } from 'node:http';
import { text } from 'node:stream/consumers';
import { LIMITS, type SettingsChange } from '@tidemark/contracts';
import { zoneName } from '../seed.ts';
import { changeSettings, startEdge, startOrigin, visit } from '../systems/edge.ts';
import { startTidemark } from '../systems/tidemark.ts';
import { type Finding, formatMs, inBatches, Scope, spreadOf, timeMs } from '../tools.ts';

const ZONES = 500;
const REQUESTS = 500;
const CHANGES = 3;
const TARGET_MS = 10_000;

export function exclusions(count: number, folder = '/form') {
  return Array.from({ length: count }, (_each, place) => ({
    rule: 942100,
    path: `${folder}/${place}`,
    field: 'ARGS:text',
  }));
}

/** The first zone keeps its defaults. `others` is for each of the others. */
function measureWith(measure: string, others: SettingsChange) {
  return Scope.run(async (scope): Promise<Finding> => {
    const tidemark = await startTidemark(scope, { nodes: 1, zones: ZONES + 1 });
    const origin = await startOrigin(scope);
    const places = Array.from({ length: ZONES }, (_each, place) => place + 1);
    await inBatches(places, 10, (place) =>
      changeSettings(tidemark, zoneName(place), { origin, ...others }),
    );
    const change = async (settings: SettingsChange) =>
      tidemark.waitFor(zoneName(0), await changeSettings(tidemark, zoneName(0), settings));
    const { httpPort } = await startEdge(scope, tidemark.gateway.url, tidemark.tokens[0]);
    const startMs = await timeMs(() => change({ origin }));

    const agent = new Agent({ keepAlive: true });
    scope.defer(() => agent.destroy());
    const requestsMs: number[][] = [[], []];
    for (let count = 0; count < REQUESTS; count++) {
      for (const [side, zone] of [zoneName(0), zoneName(ZONES)].entries()) {
        requestsMs[side].push(
          await timeMs(async () => text(await visit(httpPort, zone, '/?page=2', agent))),
        );
      }
    }
    const changesMs: number[] = [];
    for (let count = 0; count < CHANGES; count++) {
      changesMs.push(await timeMs(() => change({ waf_level: count % 2 ? 'high' : 'low' })));
    }
    const [plain, other] = requestsMs.map((samples) => formatMs(spreadOf(samples).median));
    return {
      measure,
      result: `start ${formatMs(startMs)}; a change ${formatMs(spreadOf(changesMs).median)}; a request ${other}, and ${plain} to a zone with the defaults`,
      target: `start < ${TARGET_MS / 1000} s`,
      met: startMs < TARGET_MS,
    };
  });
}

export async function measureExclusions(): Promise<Finding[]> {
  const most = LIMITS.exclusionsPerZone;
  return [
    await measureWith(`${ZONES} proxied zones on one edge`, {}),
    await measureWith('… with 5 exclusions each', { waf_exclusions: exclusions(5) }),
    await measureWith(`… with ${most} each`, { waf_exclusions: exclusions(most) }),
  ];
}

import { LIMITS, type SettingsChange } from '@tidemark/contracts';
import { zoneName } from '../seed.ts';
import {
  changeSettings,
  ownOrigin,
  requireSynced,
  startEdge,
  startOrigin,
} from '../systems/edge.ts';
import { startTidemark } from '../systems/tidemark.ts';
import {
  type Finding,
  formatCount,
  formatMs,
  formatRatio,
  inBatches,
  Scope,
  spreadOf,
  timeMs,
} from '../tools.ts';
import { exclusions } from './exclusions.ts';

const CHANGES = 11;
const LEVELS = ['off', 'low', 'medium', 'high'] as const;

type SettingsOf = (place: number) => SettingsChange;

const defaults: SettingsOf = (place) => ({ origin: ownOrigin(place) });

const mixed: SettingsOf = (place) => ({
  origin: ownOrigin(place, place % 3 === 0 ? 'http' : 'https'),
  origin_sni: place % 5 === 0 ? 'origin' : 'visitor',
  max_body_mb: (place % 97) + 1,
  waf_level: LEVELS[place % 4],
  waf_mode: place % 7 === 0 ? 'detect' : 'block',
  waf_exclusions: exclusions(place % 11 === 0 ? 3 : 0, '/form/0'),
});

const excluding: SettingsOf = (place) => ({
  origin: ownOrigin(place),
  waf_exclusions: exclusions(LIMITS.exclusionsPerZone, '/form/0'),
});

const KINDS: Record<string, (count: number) => SettingsChange> = {
  'WAF level': (count) => ({ waf_level: count % 2 ? 'high' : 'low' }),
  exclusions: (count) => ({ waf_exclusions: exclusions(1, `/form/${count}`) }),
};

/** Returns what changes the first zone and waits for the edge. */
async function startBeside(scope: Scope, neighbours: number, settingsOf: SettingsOf) {
  const tidemark = await startTidemark(
    scope,
    { nodes: 1, zones: neighbours + 1 },
    { env: { TIDEMARK_EXCLUSIONS_PER_ORG: '100000' } },
  );
  const places = Array.from({ length: neighbours }, (_each, place) => place + 1);
  await inBatches(places, 10, (place) =>
    changeSettings(tidemark, zoneName(place), settingsOf(place)),
  );
  const change = async (settings: SettingsChange) =>
    tidemark.waitFor(zoneName(0), await changeSettings(tidemark, zoneName(0), settings));
  await startEdge(scope, tidemark.gateway.url, tidemark.tokens[0]);
  await change({ origin: await startOrigin(scope) });
  await requireSynced(tidemark);
  return change;
}

function compare(
  beside: string,
  most: number,
  ...sides: [neighbours: number, SettingsOf][]
): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const edges = [];
    for (const side of sides) edges.push(await startBeside(scope, ...side));
    const findings: Finding[] = [];
    for (const [kind, settingsOf] of Object.entries(KINDS)) {
      const samples: number[][] = [[], []];
      for (let count = 0; count < CHANGES; count++) {
        for (const [side, change] of edges.entries())
          samples[side].push(await timeMs(() => change(settingsOf(count))));
      }
      const [crowded, quiet] = samples.map((each) => spreadOf(each).median);
      findings.push({
        measure: `A change of a zone's ${kind} beside ${beside}`,
        result: `${formatRatio(crowded / quiet)}: ${formatMs(crowded)} against ${formatMs(quiet)}`,
        target: `≤ ${most}×`,
        met: crowded / quiet <= most,
      });
    }
    return findings;
  });
}

export async function measureNeighbours(): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const count of [300, 2000]) {
    const beside = `${formatCount(count)} zones of mixed settings, against an edge of its own`;
    findings.push(...(await compare(beside, 1.5, [count, mixed], [0, defaults])));
  }
  const beside = `500 zones with ${LIMITS.exclusionsPerZone} exclusions each, against the defaults`;
  return [...findings, ...(await compare(beside, 2, [500, excluding], [500, defaults]))];
}

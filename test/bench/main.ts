import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { measureAnswers } from './measures/answers.ts';
import { measureChurn } from './measures/churn.ts';
import { measureEdge } from './measures/edge.ts';
import { measureHeadline } from './measures/headline.ts';
import { measureHelp } from './measures/help.ts';
import { measureLargeFleet, measurePolls } from './measures/polls.ts';
import { measureFootprint, measureLargeZone, measureZoneCount } from './measures/zones.ts';
import type { Finding } from './tools.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: 'string', default: '100,1000,3000,10000' },
    systems: { type: 'string', default: 'floor,tidemark,consul,etcd' },
    chart: { type: 'string' },
  },
});
const headline = {
  sizes: values.sizes.split(',').map(Number),
  systems: values.systems.split(','),
  chart: values.chart,
};

const MEASURES: Record<string, () => Promise<Finding[]>> = {
  headline: () => measureHeadline(headline),
  polls: measurePolls,
  'zone-count': measureZoneCount,
  footprint: measureFootprint,
  'large-fleet': measureLargeFleet,
  answers: measureAnswers,
  churn: measureChurn,
  'large-zone': measureLargeZone,
  edge: measureEdge,
  help: measureHelp,
};

const unknown = positionals.find((name) => !(name in MEASURES));
if (unknown) {
  console.error(
    `There is no measure "${unknown}"; choose from ${Object.keys(MEASURES).join(', ')}.`,
  );
  process.exit(2);
}

function failed(measure: string, error: Error): Finding[] {
  process.exitCode = 1;
  return [{ measure, result: `failed: ${error.message}`, target: '', met: false }];
}

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}\n`,
);
console.log('| Measure | Result | Target | |\n| --- | --- | --- | --- |');
for (const name of positionals.length > 0 ? positionals : Object.keys(MEASURES)) {
  const findings = await MEASURES[name]().catch((error) => failed(name, error));
  for (const { measure, result, target, met } of findings) {
    const verdict = met ? 'met' : '**missed**';
    console.log(`| ${measure} | ${result} | ${target} | ${met === undefined ? '' : verdict} |`);
  }
}

import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { measureAnswers } from './measures/answers.ts';
import { measureBundles } from './measures/bundles.ts';
import { measureCertificates } from './measures/certificates.ts';
import { measureChurn } from './measures/churn.ts';
import { measureConnections } from './measures/connections.ts';
import { measureDeltas } from './measures/deltas.ts';
import { measureDnssec } from './measures/dnssec.ts';
import { measureEdge } from './measures/edge.ts';
import { measureExclusions } from './measures/exclusions.ts';
import { measureFairness } from './measures/fairness.ts';
import { measureFirstStart } from './measures/first-start.ts';
import { measureHeadline, SYSTEMS } from './measures/headline.ts';
import { measureHelp } from './measures/help.ts';
import { measureHosts } from './measures/hosts.ts';
import { measureLargeFleet } from './measures/large-fleet.ts';
import { measureManyRollouts } from './measures/many-rollouts.ts';
import { measureNeighbours } from './measures/neighbours.ts';
import { measurePolls } from './measures/polls.ts';
import { measureProfile } from './measures/profile.ts';
import { measureRoute53 } from './measures/route53.ts';
import { measureSecondaries } from './measures/secondaries.ts';
import { measureStuckZones } from './measures/stuck-zones.ts';
import { measureSurvey } from './measures/survey.ts';
import { measureThroughput } from './measures/throughput.ts';
import { measureTraffic } from './measures/traffic.ts';
import { measureTrafficGate } from './measures/traffic-gate.ts';
import { measureWafFlood } from './measures/waf-flood.ts';
import { measureWithdrawal } from './measures/withdrawal.ts';
import { measureFootprint, measureLargeZone, measureZoneCount } from './measures/zones.ts';
import type { Finding } from './tools.ts';

const MOST_NODES = 10_000;

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        sizes: { type: 'string', default: '100,1000,10000' },
        systems: { type: 'string', default: SYSTEMS.join(',') },
        chart: { type: 'string' },
      },
    });
  } catch (error) {
    return refuse(error.message);
  }
}

function toSize(text: string): number {
  const size = Number(text);
  const isBounded = Number.isInteger(size) && size >= 1 && size <= MOST_NODES;
  return isBounded ? size : refuse(`--sizes: "${text}" is not a number from 1 to ${MOST_NODES}.`);
}

function toSystem(text: string) {
  const system = SYSTEMS.find((name) => name.toLowerCase() === text.toLowerCase());
  return system ?? refuse(`There is no system "${text}"; choose from ${SYSTEMS.join(', ')}.`);
}

const { values, positionals } = readArguments();
const headline = {
  sizes: values.sizes.split(',').map(toSize),
  systems: values.systems.split(',').map(toSystem),
  chart: values.chart,
};

const MEASURES: Record<string, () => Promise<Finding[]>> = {
  headline: () => measureHeadline(headline),
  profile: measureProfile,
  survey: measureSurvey,
  polls: measurePolls,
  'zone-count': measureZoneCount,
  footprint: measureFootprint,
  'stuck-zones': measureStuckZones,
  'large-fleet': measureLargeFleet,
  answers: measureAnswers,
  churn: measureChurn,
  'large-zone': measureLargeZone,
  deltas: measureDeltas,
  fairness: measureFairness,
  throughput: measureThroughput,
  route53: measureRoute53,
  secondaries: measureSecondaries,
  bundles: measureBundles,
  dnssec: measureDnssec,
  edge: measureEdge,
  'first-start': measureFirstStart,
  hosts: measureHosts,
  connections: measureConnections,
  traffic: measureTraffic,
  neighbours: measureNeighbours,
  exclusions: measureExclusions,
  'waf-flood': measureWafFlood,
  certificates: measureCertificates,
  withdrawal: measureWithdrawal,
  'many-rollouts': measureManyRollouts,
  'traffic-gate': measureTrafficGate,
  help: measureHelp,
};

const unknown = positionals.find((name) => !(name in MEASURES));
if (unknown)
  refuse(`There is no measure "${unknown}"; choose from ${Object.keys(MEASURES).join(', ')}.`);

function failed(measure: string, error: Error): Finding[] {
  process.exitCode = 1;
  return [{ measure, result: `failed: ${error.message}`, met: false }];
}

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}\n`,
);
console.log('| Measure | Result | Target | |\n| --- | --- | --- | --- |');
for (const name of positionals.length > 0 ? positionals : Object.keys(MEASURES)) {
  const findings = await MEASURES[name]().catch((error) => failed(name, error));
  for (const { measure, result, target = '', met } of findings) {
    const verdict = met ? 'met' : '**missed**';
    console.log(`| ${measure} | ${result} | ${target} | ${met === undefined ? '' : verdict} |`);
  }
}

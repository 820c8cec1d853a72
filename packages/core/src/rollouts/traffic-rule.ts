import type { Gate, TrafficCounts } from '@tidemark/contracts';

// docs/zones/rollouts.md states this rule, and what a simulation of it shows.

const MIN_REQUESTS = 20;
const MIN_BAD_REQUESTS = 5;
/** In standard deviations. It is wide because the question is asked again every second. */
const CONFIDENCE_Z = 3;
const MIN_ODDS_RATIO = 2;
const MIN_DIFFERENCE = 0.01;

const KINDS = {
  errors: 'got a 5xx',
  blocked: 'were blocked by the WAF',
  refused: 'got another 4xx',
} as const;
type Kind = keyof typeof KINDS;

export interface Counts extends TrafficCounts {
  /** The requests of nodes that do not count `refused`. */
  unsorted?: number;
}

/** The requests of one wave and of the nodes without the trial, over the same time. */
export interface TrafficSample {
  wave: Counts;
  others: Counts;
  /** The same nodes before the rollout. */
  before?: Pick<TrafficSample, 'wave' | 'others'>;
}

function requestsOf({ requests, refused, unsorted = 0 }: Counts, kind: Kind): number {
  if (kind !== 'refused') return requests;
  return refused === undefined ? 0 : requests - unsorted;
}

/** The Wilson score interval, which stays sound for few requests and for shares near 0 or 1. */
function plausibleShare(counts: Counts, kind: Kind): { low: number; high: number } {
  const requests = requestsOf(counts, kind);
  const bad = Math.min(counts[kind] ?? 0, requests);
  const zSquared = CONFIDENCE_Z ** 2;
  const centre = bad + zSquared / 2;
  const margin = CONFIDENCE_Z * Math.sqrt((bad * (requests - bad)) / requests + zSquared / 4);
  const total = requests + zSquared;
  return { low: (centre - margin) / total, high: Math.min(1, (centre + margin) / total) };
}

function oddsOf(share: number): number {
  return share / (1 - share);
}

function isLargeEnough({ wave, others }: TrafficSample, kind: Kind): boolean {
  return Math.min(requestsOf(wave, kind), requestsOf(others, kind)) >= MIN_REQUESTS;
}

function kindsIn(sample: TrafficSample): Kind[] {
  return (Object.keys(KINDS) as Kind[]).filter((kind) => isLargeEnough(sample, kind));
}

/** The share that the wave's nodes are known to have had anyway. Trouble that all nodes had excuses nothing. */
function ownUsualShare({ before }: TrafficSample, kind: Kind): number {
  if (!before || !isLargeEnough(before, kind)) return 0;
  const { low } = plausibleShare(before.wave, kind);
  return low > (before.others[kind] ?? 0) / requestsOf(before.others, kind) ? low : 0;
}

function isClearlyAbove(sample: TrafficSample, kind: Kind): boolean {
  const { wave, others } = sample;
  if ((wave[kind] ?? 0) < MIN_BAD_REQUESTS) return false;
  const { low } = plausibleShare(wave, kind);
  const usual = Math.max(plausibleShare(others, kind).high, ownUsualShare(sample, kind));
  return low - usual >= MIN_DIFFERENCE && oddsOf(low) >= MIN_ODDS_RATIO * oddsOf(usual);
}

function describeShares({ wave, others }: TrafficSample, kind: Kind): string {
  const onOthers = `${others[kind]} of ${requestsOf(others, kind)} on other nodes`;
  return `${wave[kind]} of ${requestsOf(wave, kind)} requests ${KINDS[kind]}, against ${onOthers}`;
}

/** The samples are of the same traffic over several spans, the longest last. Any can fail it. */
export function judgeTraffic(samples: TrafficSample[]): Gate {
  const usable = samples.filter((sample) => kindsIn(sample).length > 0);
  for (const sample of usable) {
    const kind = kindsIn(sample).find((candidate) => isClearlyAbove(sample, candidate));
    if (kind) return { result: 'failed', detail: describeShares(sample, kind) };
  }

  const longest = usable.at(-1);
  if (longest) {
    const kinds = kindsIn(longest);
    const shares = kinds.map((kind) => describeShares(longest, kind));
    if (!kinds.includes('refused')) shares.push('too few nodes count other 4xx answers');
    return { result: 'passed', detail: shares.join('; ') };
  }
  const { wave, others } = samples.at(-1) ?? {};
  if (!wave?.requests || !others) return { result: 'skipped', detail: 'no traffic' };
  const seen = `${wave.requests} in the wave and ${others.requests} on other nodes`;
  return {
    result: 'skipped',
    detail: `no traffic: it takes ${MIN_REQUESTS} requests each, and there were ${seen}`,
  };
}

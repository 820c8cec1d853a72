import type { Gate, TrafficCounts } from '@tidemark/contracts';

// docs/zones/rollouts.md states this rule, and what a simulation of it shows.

const MIN_REQUESTS = 20;
const MIN_BAD_REQUESTS = 5;
/** In standard deviations. It is wide because the question is asked again every second. */
const CONFIDENCE_Z = 3;
const MIN_ODDS_RATIO = 2;
const MIN_DIFFERENCE = 0.01;

const KINDS = { errors: 'got a 5xx', blocked: 'were blocked by the WAF' } as const;
type Kind = keyof typeof KINDS;

/** The requests of one wave and of the nodes without the trial, over the same time. */
export interface TrafficSample {
  wave: TrafficCounts;
  others: TrafficCounts;
}

/** The Wilson score interval, which stays sound for few requests and for shares near 0 or 1. */
function plausibleShare(counts: TrafficCounts, kind: Kind): { low: number; high: number } {
  const { requests } = counts;
  const bad = Math.min(counts[kind], requests);
  const zSquared = CONFIDENCE_Z ** 2;
  const centre = bad + zSquared / 2;
  const margin = CONFIDENCE_Z * Math.sqrt((bad * (requests - bad)) / requests + zSquared / 4);
  const total = requests + zSquared;
  return { low: (centre - margin) / total, high: Math.min(1, (centre + margin) / total) };
}

function oddsOf(share: number): number {
  return share / (1 - share);
}

function isLargeEnough({ wave, others }: TrafficSample): boolean {
  return wave.requests >= MIN_REQUESTS && others.requests >= MIN_REQUESTS;
}

function isClearlyAbove({ wave, others }: TrafficSample, kind: Kind): boolean {
  if (wave[kind] < MIN_BAD_REQUESTS) return false;
  const { low } = plausibleShare(wave, kind);
  const { high } = plausibleShare(others, kind);
  return low - high >= MIN_DIFFERENCE && oddsOf(low) >= MIN_ODDS_RATIO * oddsOf(high);
}

function describeShares({ wave, others }: TrafficSample, kind: Kind): string {
  const onOthers = `${others[kind]} of ${others.requests} on other nodes`;
  return `${wave[kind]} of ${wave.requests} requests ${KINDS[kind]}, against ${onOthers}`;
}

/** The samples are of the same traffic over several spans, the longest last. Any can fail it. */
export function judgeTraffic(samples: TrafficSample[]): Gate {
  const kinds = Object.keys(KINDS) as Kind[];
  const usable = samples.filter(isLargeEnough);
  for (const sample of usable) {
    const kind = kinds.find((candidate) => isClearlyAbove(sample, candidate));
    if (kind) return { result: 'failed', detail: describeShares(sample, kind) };
  }

  const longest = usable.at(-1);
  if (longest) {
    return {
      result: 'passed',
      detail: kinds.map((kind) => describeShares(longest, kind)).join('; '),
    };
  }
  const { wave, others } = samples.at(-1) ?? {};
  if (!wave?.requests || !others) return { result: 'skipped', detail: 'no traffic' };
  const seen = `${wave.requests} in the wave and ${others.requests} on other nodes`;
  return {
    result: 'skipped',
    detail: `no traffic: it takes ${MIN_REQUESTS} requests each, and there were ${seen}`,
  };
}

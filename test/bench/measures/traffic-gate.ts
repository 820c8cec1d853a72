import type { Finding } from '../tools.ts';
import { type Scenario, seededRandom, simulateRollout } from '../traffic-simulation.ts';

const SEED = 1;
const ROLLOUTS = 1000;
const REQUESTS_PER_SECOND = [0.2, 2, 20, 200];
const USUAL_SHARES = [0, 0.01, 0.1];
const HARMED_SHARES = [0.05, 0.2, 1];
const DISTURBANCES = [undefined, 'uneven', 'incident', 'scanner'] as const;

const formatShare = (share: number): string => `${Number((share * 100).toFixed(1))}%`;

/** The shares of rollouts that were aborted at all, and in their first wave. */
function simulate(scenario: Scenario): { aborted: number; inFirstWave: number } {
  // The past and the addresses have their own numbers, so that scenarios are compared on the same requests.
  const [random, sideRandom] = [seededRandom(SEED), seededRandom(SEED + 1)];
  const waves = Array.from({ length: ROLLOUTS }, () =>
    simulateRollout(random, scenario, sideRandom),
  );
  return {
    aborted: waves.filter((wave) => wave !== null).length / ROLLOUTS,
    inFirstWave: waves.filter((wave) => wave === 1).length / ROLLOUTS,
  };
}

function measureSite(site: Scenario): Finding[] {
  const harmless = DISTURBANCES.map((disturbance) => {
    const { aborted } = simulate({ ...site, disturbance });
    return `${disturbance ?? 'steady'} ${formatShare(aborted)}`;
  });
  const harmful = HARMED_SHARES.filter((share) => share > site.usualShare).map((harmedShare) => {
    const { aborted, inFirstWave } = simulate({ ...site, harmedShare });
    const missed = `${formatShare(1 - aborted)} (${formatShare(1 - inFirstWave)})`;
    return `to ${formatShare(harmedShare)}: ${missed}`;
  });
  const traffic = `${site.requestsPerSecond} requests a second, ${formatShare(site.usualShare)} failing`;
  return [
    {
      measure: `The traffic gate at ${traffic}: harmless changes aborted`,
      result: harmless.join(', '),
    },
    { measure: '… harmful changes missed (by the first wave)', result: harmful.join(', ') },
  ];
}

/** The worst case for the rule that spares scanners. An address that came earlier counts like a 5xx. */
function measureNewVisitors(requestsPerSecond: number): Finding {
  const site = { requestsPerSecond, usualShare: 0, harmedShare: 0.2 };
  const results = [1, 5, 1000].map((blockedAddresses) => {
    const { aborted, inFirstWave } = simulate({ ...site, blockedAddresses });
    return `${blockedAddresses} addresses: ${formatShare(1 - aborted)} (${formatShare(1 - inFirstWave)})`;
  });
  return {
    measure: `At ${requestsPerSecond} requests a second, blocking 20%, all of new visitors: missed (by the first wave)`,
    result: results.join(', '),
  };
}

export async function measureTrafficGate(): Promise<Finding[]> {
  return REQUESTS_PER_SECOND.flatMap((requestsPerSecond) => [
    ...USUAL_SHARES.flatMap((usualShare) => measureSite({ requestsPerSecond, usualShare })),
    measureNewVisitors(requestsPerSecond),
  ]);
}

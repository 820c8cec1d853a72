import { expect, test } from 'vitest';
import { drawPoisson, seededRandom, simulateRollout } from './traffic-simulation.ts';

test.each([0.2, 200])('requests that average %s vary as much as chance makes them', (mean) => {
  const random = seededRandom(1);
  const draws = Array.from({ length: 50_000 }, () => drawPoisson(random, mean));
  const average = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
  expect(average(draws) / mean).toBeCloseTo(1, 1);
  expect(average(draws.map((draw) => (draw - mean) ** 2)) / mean).toBeCloseTo(1, 1);
});

test('on a busy site the gate stops a harmful change at one node, and lets a harmless one by', () => {
  const random = seededRandom(1);
  const site = { requestsPerSecond: 20, usualShare: 0.01 };
  for (let rollout = 0; rollout < 20; rollout++) {
    expect(simulateRollout(random, { ...site, harmedShare: 0.2 })).toBe(1);
    expect(simulateRollout(random, site)).toBeNull();
  }
});

test.each(['scanner', 'uneven'] as const)(
  '%s: under 2 in 100 harmless rollouts are aborted',
  (disturbance) => {
    const random = seededRandom(1);
    const site = {
      requestsPerSecond: disturbance === 'uneven' ? 200 : 2,
      usualShare: 0.1,
      disturbance,
    };
    const waves = Array.from({ length: 60 }, () => simulateRollout(random, site));
    expect(waves.filter((wave) => wave !== null).length).toBeLessThan(2);
  },
);

test('a change that blocks one new visitor is caught as often as one that fails for all', () => {
  const site = { requestsPerSecond: 0.5, usualShare: 0, harmedShare: 0.2 };
  const caught = (scenario) =>
    Array.from({ length: 200 }, (_, seed) =>
      simulateRollout(seededRandom(seed), scenario, seededRandom(-seed)),
    ).filter((wave) => wave !== null).length;
  expect(caught(site)).toBeGreaterThan(50);
  expect(caught({ ...site, blockedAddresses: 1 })).toBeGreaterThanOrEqual(caught(site));
});

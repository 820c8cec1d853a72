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
  'under 2%% of harmless rollouts are aborted: %s',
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

import { expect, test } from 'vitest';
import { confirmationsOf } from './confirmations.ts';

const node = (lag_ms, status = 'converged') => ({ status, lag_ms });

test('only converged nodes with a known lag are on the curve', () => {
  const nodes = [node(900), node(100), node(null), node(50, 'offline'), node(5000, 'pending')];
  expect(confirmationsOf(nodes)).toEqual({
    steps: [
      { lagMs: 100, confirmed: 1 },
      { lagMs: 900, confirmed: 2 },
    ],
    spanMs: 1000,
    medianMs: 100,
    unknown: 1,
  });
  expect(confirmationsOf([node(null), node(50, 'pending')])).toBeNull();
});

test('a large fleet is thinned out, but keeps its slowest node', () => {
  const { steps, spanMs } = confirmationsOf(
    Array.from({ length: 10_001 }, (_, n) => node(n * 720)),
  );
  expect(steps.length).toBeLessThanOrEqual(301);
  expect(steps.at(-1)).toEqual({ lagMs: 7_200_000, confirmed: 10_001 });
  expect(spanMs).toBeGreaterThan(7_200_000);
});

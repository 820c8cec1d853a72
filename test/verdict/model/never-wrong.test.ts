import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ZONES } from './machine.ts';
import { POOLS, RealFleet } from './real-fleet.ts';
import { step } from './steps.ts';
import { assertSettles, watchVerdicts } from './true-verdicts.ts';

const PLACES = { n1: 'default', n2: 'eu', n3: 'us' };

const zone = fc.constantFrom(...ZONES);
const node = fc.constantFrom(...Object.keys(PLACES));
const sometimes = fc.constantFrom(false, false, true);
const scenarios = fc.array(
  fc.oneof(
    step(10, 'edit', {
      zone,
      key: fc.constantFrom('www', 'www', 'mail'),
      needsCapability: sometimes,
      hasOrigin: sometimes,
    }),
    step(8, 'repool', { zone, pools: fc.subarray(POOLS) }),
    step(6, 'roll back', { zone, place: fc.nat(20) }),
    step(3, 'delete', { zone }),
    step(5, 'make again', { zone, pools: fc.subarray(POOLS) }),
    step(4, 'set roles', {
      node,
      roles: fc.constantFrom(undefined, ['dns'], ['web'], ['dns', 'web']),
    }),
    step(2, 'drain', { node, forMs: fc.constantFrom(0, 5, 60_000) }),
    step(3, 'move', { node, pool: fc.constantFrom(...POOLS) }),
    step(12, 'poll', { node, pageSize: fc.integer({ min: 1, max: 3 }) }),
    step(12, 'sync', { node }),
    step(5, 'refuse', { node, zones: fc.subarray(ZONES, { maxLength: 1 }) }),
    step(4, 'upgrade', { node, isCapable: fc.boolean() }),
    step(2, 'clone', { node, count: fc.constantFrom(1, 1, 2) }),
    step(1, 'restart'),
    step(3, 'dump'),
    step(3, 'restore'),
    step(2, 'copy redis'),
    step(2, 'put redis back'),
    step(2, 'wipe redis'),
  ),
  { maxLength: 70, size: 'max' },
);

test.for([100_000, 8])(
  'no yes is wrong through rollbacks, overwrites, re-creations, roles, restores, lost reports, clones, drains and old agents (window %i)',
  (window) => {
    const outcomes = new Set<string>();
    const property = fc.property(scenarios, (scenario) => {
      const fleet = new RealFleet(PLACES, window);
      const checkVerdicts = watchVerdicts(fleet, outcomes);
      for (const step of scenario) {
        fleet.run(step);
        checkVerdicts();
      }
      assertSettles(fleet);
    });
    fc.assert(property, { seed: 11, numRuns: 600 });
    const rare = ['no_nodes', 'missing_role', 'undone', 'rejected_and_overwritten', 'overwritten'];
    expect([...outcomes]).toEqual(expect.arrayContaining(['done', 'waiting', 'deleted', ...rare]));
  },
);

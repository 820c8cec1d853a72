import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ZONES } from './machine.ts';
import { POOLS } from './real-fleet.ts';
import { PLACES, RolloutWorld } from './rollout-world.ts';
import { step } from './steps.ts';
import { assertSettles, watchVerdicts } from './true-verdicts.ts';

const NODES = Object.keys(PLACES);
const zone = fc.constantFrom(...ZONES);
const node = fc.constantFrom(...NODES);
const seconds = fc.integer({ min: 1, max: 8 });
const rarely = fc.constantFrom(false, false, false, true);
const mostlyNoNodes = fc.oneof({ weight: 3, arbitrary: fc.constant([]) }, fc.subarray(NODES));

const scenarios = fc.array(
  fc.oneof(
    step(14, 'start', {
      zone,
      replace: rarely,
      waves: fc.constantFrom(['1'], ['1', '50%'], ['2', '100%']),
      bakeMs: fc.constantFrom(0, 4500),
      manual: rarely,
      refusedBy: mostlyNoNodes,
      failsOn: mostlyNoNodes,
    }),
    step(8, 'person', {
      zone,
      action: fc.constantFrom('pause', 'resume', 'resume', 'promote', 'abort'),
    }),
    step(2, 'break', { zone, node }),
    step(18, 'go on', { seconds, away: fc.subarray(NODES, { maxLength: 2 }), isUnwatched: rarely }),
    step(14, 'look', { isDelayed: rarely }),
    step(3, 'deliver'),
    step(2, 'hand over'),
    step(3, 'gateway outage', { seconds }),
    step(5, 'edit', { zone, needsCapability: rarely, conflicts: rarely }),
    step(2, 'repool', { zone, pools: fc.subarray(POOLS) }),
    step(1, 'roll back', { zone, place: fc.nat(20) }),
    step(3, 'move', { node, pool: fc.constantFrom(...POOLS) }),
    step(3, 'drain', { node, forMs: fc.constantFrom(0, 3000, 60_000) }),
    step(10, 'poll', { node, pageSize: fc.constant(1) }),
    step(5, 'sync', { node }),
    step(4, 'refuse', { node, zones: fc.subarray(ZONES, { maxLength: 1 }) }),
    step(3, 'upgrade', { node, isCapable: fc.boolean() }),
    step(2, 'clone', { node, count: fc.constantFrom(1, 1, 2) }),
    step(2, 'restart'),
    step(4, 'dump'),
    step(3, 'restore'),
    step(2, 'copy redis'),
    step(2, 'put redis back'),
    step(2, 'wipe redis'),
    // Rarer than the rest, since it ends all that can happen to the zone.
    { weight: 1, arbitrary: fc.oneof(step(1, 'delete', { zone }), step(3, 'look')) },
  ),
  { maxLength: 90, size: 'max' },
);

/** With every node well, and a person who resumes, each rollout ends and leaves no trial behind. */
function assertRolloutsEnd(world: RolloutWorld) {
  const { fleet } = world;
  const unfinished = () => fleet.rules.rollouts().filter(({ deleted }) => !deleted);
  fleet.heal();
  for (const zone of ZONES) world.run({ do: 'repool', zone, pools: POOLS });
  fleet.heal();
  for (let turn = 0; turn < 10 && unfinished().length > 0; turn++) {
    for (const zone of ZONES) world.run({ do: 'person', zone, action: 'resume' });
    world.run({ do: 'go on', seconds: 3 });
  }
  assert.deepEqual(unfinished(), []);
  assertSettles(fleet);
  for (const [nodeId, [{ served }]] of fleet.machines) {
    for (const copy of served.values()) assert(!copy.trial && !copy.rolloutId, `${nodeId} kept it`);
  }
}

test.for([100_000, 8])('rollouts keep their promises through any history (window %i)', (window) => {
  const counts = { start_wave: 0, commit: 0, abort: 0, withdrawn: 0, pause: 0 };
  const property = fc.property(scenarios, (scenario) => {
    const world = new RolloutWorld(window);
    const checkVerdicts = watchVerdicts(world.fleet);
    for (const step of scenario) {
      world.run(step);
      checkVerdicts();
    }
    // Before the healing, which would make the counts easy to reach.
    for (const kind of world.stepsTaken) counts[kind] += 1;
    assertRolloutsEnd(world);
  });
  fc.assert(property, { seed: 13, numRuns: 600 });
  for (const [kind, count] of Object.entries(counts)) expect(count, kind).toBeGreaterThan(100);
});

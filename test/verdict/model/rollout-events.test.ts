import { expect, test } from 'vitest';
import { StatusTracker } from '../../../services/propagation/src/events/status-tracker.ts';
import { RolloutWorld } from './rollout-world.ts';

test("a rollout's event says the same when it is published again after a later change", () => {
  const world = new RolloutWorld(100_000);
  const { rules } = world.fleet;
  const [first, successor] = [1, 2].map(() => StatusTracker.fromBaseline(rules.evidence()));
  const rolloutEventOf = (tracker: StatusTracker) =>
    tracker.round(rules.evidence()).find(({ body }) => 'rollout' in body).body;

  const plan = { waves: ['1'], bakeMs: 0, manual: false, refusedBy: [], failsOn: [] };
  world.run({ do: 'start', zone: 'a.test', ...plan });
  const published = rolloutEventOf(first);
  world.run({ do: 'edit', zone: 'a.test' });
  expect(rolloutEventOf(successor)).toEqual({ ...published, at: expect.any(String) });
});

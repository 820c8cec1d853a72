import { expect, test } from 'vitest';
import { RolloutWorld } from './rollout-world.ts';

test('a wave that has the revision of one that a restore undid is baked afresh', () => {
  const world = new RolloutWorld(100_000);
  const lastWave = () => world.config.activeOf('a.test').waves.at(-1);
  const plan = { waves: ['100%'], bakeMs: 2500, manual: false, refusedBy: [], failsOn: [] };
  world.run({ do: 'start', zone: 'a.test', ...plan });
  world.run({ do: 'dump' });
  world.run({ do: 'edit', zone: 'b.test' });
  world.run({ do: 'go on', seconds: 6 });
  const undone = lastWave();

  // The other replica starts the wave again, and the first one never sees the rollout without it.
  world.run({ do: 'hand over' });
  world.run({ do: 'restore' });
  world.run({ do: 'go on', seconds: 2, isUnwatched: true });
  world.run({ do: 'look' });
  expect(lastWave().revision).toBe(undone.revision);
  world.run({ do: 'hand over' });

  world.run({ do: 'go on', seconds: 3 });
  expect(world.stepsTaken).toEqual(['start_wave', 'start_wave']);
  world.run({ do: 'go on', seconds: 4 });
  expect(world.stepsTaken.at(-1)).toBe('commit');
});

import { decide, statusRowsOf } from '@tidemark/core';
import { expect, test } from 'vitest';
import { ZONES } from './machine.ts';
import { RealFleet } from './real-fleet.ts';

// Histories too rare for the random test. In each, a change takes the zone from n2's pool.

const [zone] = ZONES;
const addPool = { do: 'repool', zone, pools: ['default', 'eu'] };
const removePool = { do: 'repool', zone, pools: ['default'] };
const edit = { do: 'edit', zone };
const [dump, restore] = [{ do: 'dump' }, { do: 'restore' }];
const [copyRedis, putRedisBack] = [{ do: 'copy redis' }, { do: 'put redis back' }];
const fetchOnly = { do: 'poll', node: 'n2', pageSize: 3 };
const confirm = { do: 'sync', node: 'n2' };
const refuse = { do: 'refuse', node: 'n2', zones: [zone] };

function outcomeOfRemoval(before: object[], after: object[] = []) {
  const fleet = new RealFleet({ n1: 'default', n2: 'eu' });
  for (const step of [confirm, ...before, removePool]) fleet.run(step);
  const question = { version: fleet.rules.zone(zone).version, ignoreOffline: false };
  for (const step of [...after, { do: 'sync', node: 'n1' }]) fleet.run(step);
  const [evidence, entry] = [fleet.rules.evidence(), fleet.rules.zone(zone)];
  return decide({ evidence, zone: entry, rows: statusRowsOf(evidence, entry), question }).outcome;
}

test.for(
  Object.entries({
    'an undone version': [addPool, dump, edit, edit, edit, fetchOnly, restore],
    'an undone addition': [dump, addPool, fetchOnly, restore, addPool],
    'an undone addition that Redis forgot': [
      copyRedis,
      addPool,
      confirm,
      putRedisBack,
      restore,
      addPool,
    ],
  }),
)('a removal waits for a node that has the zone from %s', ([, before]) => {
  expect(outcomeOfRemoval(before)).toBe('waiting');
  expect(outcomeOfRemoval(before, [confirm])).toBe('done');
});

test('a removal that the node confirmed stays done when the zone is added back', () => {
  expect(outcomeOfRemoval([addPool, confirm], [confirm, addPool, confirm])).toBe('done');
});

test('a revision confirmed before a restore does not confirm the removal that reuses it', () => {
  const before = [addPool, confirm, dump, edit, edit, confirm, restore];
  expect(outcomeOfRemoval(before, [addPool, confirm])).toBe('superseded');
});

test.for([1, 2])(
  'a refused removal is not done when the zone comes and goes again (%i processes)',
  (count) => {
    const before = [addPool, { do: 'clone', node: 'n2', count }, confirm, refuse];
    expect(outcomeOfRemoval(before, [confirm, addPool, removePool])).toBe('superseded');
  },
);

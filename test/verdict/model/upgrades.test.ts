import { decide, statusRowsOf } from '@tidemark/core';
import { expect, test } from 'vitest';
import { RealFleet } from './real-fleet.ts';

test('a copy that a node kept from before it gained a capability is not an applied version', () => {
  const fleet = new RealFleet({ n1: 'default' });
  const [zone, node] = ['a.test', 'n1'];
  fleet.run({ do: 'edit', zone, needsCapability: true });
  fleet.run({ do: 'sync', node });
  fleet.run({ do: 'refuse', node, zones: [zone] });
  fleet.run({ do: 'edit', zone });
  fleet.run({ do: 'upgrade', node, isCapable: true });
  fleet.run({ do: 'sync', node });

  const [row] = statusRowsOf(fleet.rules.evidence(), fleet.rules.zone(zone));
  expect(row.rejection).toMatchObject({ version: 3, serving_version: 2 });
  expect(row.appliedVersion).toBeNull();
});

test('a copy that lacks a setting does not count once its version has left the window', () => {
  const window = 4;
  const fleet = new RealFleet({ n1: 'default' }, window);
  const [zone, node] = ['a.test', 'n1'];
  fleet.run({ do: 'edit', zone, needsCapability: true });
  fleet.run({ do: 'sync', node });
  fleet.run({ do: 'refuse', node, zones: [zone] });
  for (let count = 0; count <= window; count++) {
    fleet.run({ do: 'edit', zone, needsCapability: false });
    fleet.run({ do: 'sync', node });
  }
  fleet.run({ do: 'restart' });

  const [evidence, entry] = [fleet.rules.evidence(), fleet.rules.zone(zone)];
  const rows = statusRowsOf(evidence, entry);
  expect(rows[0].rejection).toMatchObject({ serving_version: 2 });
  const question = { version: 2, ignoreOffline: false };
  expect(decide({ evidence, zone: entry, rows, question }).propagated).toBe(false);
});

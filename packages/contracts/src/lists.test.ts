import { expect, test } from 'vitest';
import { ChangeZone, CreateZone } from './zones.ts';

test('a list of bad items is reported only as far as its twentieth', () => {
  const bad = Array(10_000).fill(0);
  const good = Array(50).fill({ op: 'delete', name: 'www', type: 'A' });
  const { issues } = ChangeZone.safeParse({ changes: [...good, ...bad] }).error;
  expect(issues.length).toBe(20);
  expect(issues[0].path).toEqual(['changes', 50]);
  expect(CreateZone.safeParse({ name: 'a.test', records: bad }).error.issues.length).toBe(20);
});

import { expect, test } from 'vitest';
import { covers, type Membership, moveToPools, overlapsOf } from './memberships.ts';

const at = (revision: number) => ({ revision, atMs: revision * 1000, version: revision });

test('a node moved between two pools of a zone has had to serve it throughout', () => {
  const zone = moveToPools([], ['eu', 'us'], at(1));
  const node = moveToPools(moveToPools([], ['eu'], at(2)), ['us'], at(5));
  expect(overlapsOf(zone, node)).toEqual([{ from: { revision: 2, atMs: 2000 }, until: null }]);
});

test('endless moves stay bounded, and never hide that a pool once had the zone', () => {
  let zone: Membership[] = [];
  for (let revision = 1; revision <= 500; revision++) {
    zone = moveToPools(zone, [revision % 2 === 1 ? 'eu' : 'us'], at(revision));
  }
  const visitor = moveToPools(moveToPools([], ['eu'], at(101)), ['ap'], at(102));
  expect(zone.length).toBeLessThanOrEqual(32);
  expect(zone.at(-1)).toMatchObject({ pool: 'us', from: { revision: 500 }, until: null });
  expect(overlapsOf(zone, visitor)).toHaveLength(1);
});

test('after endless moves the latest are still exact', () => {
  let node: Membership[] = [];
  for (let revision = 1; revision <= 500; revision++) {
    node = moveToPools(node, [revision % 2 === 1 ? 'eu' : 'us'], at(revision));
  }
  for (let revision = 480; revision <= 500; revision++) {
    const pools = node.filter((span) => covers(span, revision)).map(({ pool }) => pool);
    expect(pools).toEqual([revision % 2 === 1 ? 'eu' : 'us']);
  }
});

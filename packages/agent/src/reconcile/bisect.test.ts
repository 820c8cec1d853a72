import type { ZoneBody } from '@tidemark/contracts';
import { expect, test } from 'vitest';
import type { EdgeDriver } from '../edges/driver.ts';
import { EdgeServer } from '../edges/edge-server.ts';
import { applyWithBisection, type StepResult } from './bisect.ts';

/** Applies new zones to a server whose one reload fails while it holds any bad zone. */
async function applyNewZones(count: number, isBad: (index: number) => boolean) {
  const held = new Set<string>();
  const zones = new Map<string, ZoneBody>();
  for (let index = 0; index < count; index += 1) {
    const name = `${isBad(index) ? 'bad' : 'good'}-${index}.example`;
    const settings = { origin: null, waf_level: 'off' } as const;
    zones.set(name, { zone_id: name, name, version: 1, settings, records: [] });
  }
  let reloads = 0;
  const driver: EdgeDriver = {
    supervised: false,
    rescan: async () => [],
    check: async () => new Map(),
    backUp: async () => async () => {},
    detectDrift: async () => null,
    stop: async () => {},
    detach: () => {},
    async apply(batch) {
      reloads += 1;
      for (const [name, zone] of batch) {
        if (zone) held.add(name);
        else held.delete(name);
      }
      return [...held].some((name) => name.startsWith('bad'))
        ? { kind: 'failed', reason: 'no', serving: false }
        : { kind: 'applied', refused: new Map() };
    },
  };
  const steps = [...zones].map(([name, target]) => ({
    name,
    target,
    fallback: null,
    inherited: false,
  }));
  const results: [string, StepResult['kind']][] = [];
  const failure = await applyWithBisection(
    new EdgeServer('dir', driver),
    steps,
    ({ name }, { kind }) => results.push([name, kind]),
    new AbortController().signal,
  );
  const expected = [...zones.keys()].map((name) => [
    name,
    name.startsWith('bad') ? 'refused' : 'served',
  ]);
  return { failure, results, expected, reloads, held: held.size };
}

test('halving finds exactly the zones at fault, up to as many as a report holds', async () => {
  const { failure, results, expected, held } = await applyNewZones(1250, (index) => index % 5 > 0);
  expect([failure, held]).toEqual([null, 250]);
  expect(results).toEqual(expected);
});

test('past that, the search ends, and every suspect is still refused', async () => {
  const { failure, results, expected, reloads, held } = await applyNewZones(3000, () => true);
  expect([failure, held]).toEqual([null, 0]);
  expect(results).toEqual(expected);
  expect(reloads).toBeLessThan(4200);
});

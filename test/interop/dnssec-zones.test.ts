import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SUPPORTED_TYPES } from '@tidemark/dns';
import { findPrograms } from '@tidemark/embedded';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FORMATS } from '../../packages/dns/src/records/formats.ts';
import { temporaryFolder } from '../agent/folder-node.ts';
import { useStack, valuesIn } from '../dnssec/scene.ts';
import { eventually } from '../support/processes.ts';

const scene = useStack();
const programs = await findPrograms(['dnssec-verify', 'dnssec-keygen', 'ldns-verify-zone']);
const LONG = { timeout: 300_000 };

function run(name: keyof typeof programs, ...args: string[]) {
  return promisify(execFile)(programs[name].path, args, { env: programs[name].env });
}

/** A copy, since the agent may replace the file between the two. */
async function expectValid(zone: string, text: string, folder: string) {
  const path = join(folder, 'copy');
  writeFileSync(path, text);
  await run('dnssec-verify', '-z', '-x', '-o', zone, path);
  await run('ldns-verify-zone', path);
}

const LABELS = ['a', 'b', 'c', '_x', '\\042', 'd\\046e', '\\200'];
const names = fc
  .tuple(fc.constantFrom([], [], ['*']), fc.array(fc.constantFrom(...LABELS), { maxLength: 3 }))
  .map((parts) => parts.flat().join('.') || '@');
const DS = `12345 13 2 ${'AB'.repeat(32)}`;
const EXAMPLES = [
  ...[...FORMATS]
    .filter(([type]) => type !== 'DS')
    .map(([type, { example }]) => [type, example.replace(/<.*>/, 'ab'.repeat(32))]),
  ['TXT', 'Mixed Case'],
  ['TXT', '("a" "b")'],
  ['TXT', 'ü'.repeat(300)],
  ['TYPE65280', '\\# 2 abcd'],
];
const setOf = (name: string, [type, value]: string[]) => ({
  op: 'set',
  name,
  type,
  content: [value],
});
const edits = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .tuple(names, fc.constantFrom(...EXAMPLES))
      .map(([name, each]) => [setOf(name, each)]),
  },
  { weight: 1, arbitrary: names.map((name) => [setOf(name, ['NS', 'ns.example.net.'])]) },
  {
    weight: 1,
    arbitrary: names.map((name) => [
      setOf(name, ['NS', 'ns.example.net.']),
      setOf(name, ['DS', DS]),
    ]),
  },
  {
    weight: 2,
    arbitrary: names.map((name) =>
      ['192.0.2.9', '192.0.2.10'].map((value) => ({ op: 'add', name, type: 'A', value })),
    ),
  },
);

test.each([1, 2, 3])(
  "BIND's and ldns's validators take a random zone after each random edit, with the seed %d",
  LONG,
  async (seed) => {
    const { client } = scene.stack;
    const pool = `random${seed}`;
    const folder = temporaryFolder();
    const node = await scene.node(pool, pool);
    const zone = await scene.zone(pool, []);
    const { params } = zone;
    await zone.change(EXAMPLES.map((each, place) => setOf(`t${place}.types`, each)));
    await zone.turn('on');
    async function check() {
      await zone.propagated();
      await expectValid(zone.name, node.file(zone.name), folder);
    }
    /** Some edits clash with a CNAME or a DNAME. */
    const unlessRefused = (error) => expect(error.code, error.message).toBe('invalid_request');

    const steps = fc.sample(
      fc.tuple(fc.nat(9), fc.nat(), fc.array(edits, { minLength: 1, maxLength: 3 }), names),
      { seed, numRuns: 120 },
    );
    await check();
    let applied = 0;
    for (const [kind, pick, groups, name] of steps) {
      const { items } = await client.call('listRecords', { params, query: { limit: 1000 } });
      const own = items.filter((set) => !set.name.endsWith('types'));
      const doomed = own.filter((set) => set.name === own[pick % own.length].name);
      const deletions = doomed.map(({ name, type }) => ({ op: 'delete', name, type }));
      const { version } = await client.call('getZone', { params });
      const fqdn = `_acme-challenge.${
        name
          .replace(/[^abc.]|^\./g, '')
          .replace(/\.+/g, '.')
          .replace(/^\.|\.$/g, '') || 'c'
      }.${zone.name}.`;
      const challenge = { body: { fqdn, value: 'v'.repeat(43) } };
      const actions = {
        0: () => zone.change(deletions),
        1: () => zone.change(deletions),
        2: () => zone.change([...deletions, ...groups.flat()]),
        3: () =>
          client.call('rollback', {
            params,
            body: { version: Math.max(3, version - 1 - (pick % 4)) },
          }),
        async 4() {
          await client.call('presentChallenge', challenge);
          await zone.change(groups.flat()).catch(unlessRefused);
          await check();
          await client.call('cleanUpChallenge', challenge);
        },
        async 5() {
          const before = node.file(zone.name);
          const changes = [...deletions, setOf('trial', ['TXT', `${pick}`]), ...groups.flat()];
          const { id } = await client.call('startRollout', {
            params,
            body: { changes, manual: true, bake: 60_000 },
          });
          await eventually(() => expect(node.file(zone.name)).not.toBe(before));
          await expectValid(zone.name, node.file(zone.name), folder);
          await zone.set(`beside.types TXT ${pick}`);
          await check();
          await client.call(pick % 2 ? 'abortRollout' : 'promoteRollout', {
            params: { ...params, rollout: id },
            body: {},
          });
        },
      };
      await (actions[kind] ?? (() => zone.change(groups.flat())))().then(
        () => applied++,
        unlessRefused,
      );
      await check();
    }
    expect(applied).toBeGreaterThan(50);
    const types = SUPPORTED_TYPES.filter(
      (type) => valuesIn(node.file(zone.name), type).length === 0,
    );
    expect(types.filter((type) => type !== 'DS')).toEqual([]);
  },
);

test.each([
  ['ECDSAP256SHA256', 1],
  ['ECDSAP384SHA384', 2],
  ['ED25519', 1],
  ['RSASHA256', 2],
  ['RSASHA512', 1],
])(
  "BIND's key files for %s (%d) sign a valid zone, and roll over to ours",
  LONG,
  async (algorithm, count) => {
    const pool = algorithm.toLowerCase();
    const folder = temporaryFolder();
    const node = await scene.node(pool, pool);
    const zone = await scene.zone(pool);
    const stems = [];
    // The zone-signing key comes first, and the flags tell.
    for (const flags of [[], ['-f', 'KSK']].slice(-count))
      stems.push(
        join(
          folder,
          (
            await run('dnssec-keygen', '-K', folder, '-a', algorithm, ...flags, zone.name)
          ).stdout.trim(),
        ),
      );
    const paths = stems.map((stem, place) => (place ? stem : `${stem}.key`));
    const imported = await scene.ctl(`dnssec import ${zone.name} --yes --wait`, ...paths);
    expect(imported.code, imported.stderr).toBe(0);
    await expectValid(zone.name, node.file(zone.name), folder);
    expect((await zone.status()).keys.map(({ tag }) => tag)).toEqual(
      stems.map((stem) => Number(stem.slice(-5))),
    );

    await zone.shorten('ttl');
    await zone.until({ stage: 'awaiting_ds' });
    await zone.rollOver();
    await zone.propagated();
    await expectValid(zone.name, node.file(zone.name), folder);
  },
);

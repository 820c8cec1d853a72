import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { folderNode, REFUSE_BAD_FILE, REFUSE_BAD_FOLDER } from './folder-node.ts';
import { edited, zone } from './scripted-gateway.ts';

const [a, b] = [zone('a.example'), zone('b.example')];

test('confirms after one reload, with a file per zone, and leaves other files alone', async () => {
  const node = await folderNode();
  const reload = node.switchable('reload');
  mkdirSync(node.dir);
  writeFileSync(join(node.dir, 'notes.json'), '{}');
  node.start({ reload: reload.command });
  await node.gateway.confirmed([]);
  const before = reload.runs();

  await node.gateway.confirmed([a, b]);
  expect(node.files()).toEqual(['a.example.json', 'b.example.json', 'notes.json']);
  expect(node.served(a.name)).toEqual(a);
  expect(reload.runs()).toBe(before + 1);

  await node.gateway.confirmed([]);
  expect(node.files()).toEqual(['notes.json']);
});

describe.each([
  [
    'check',
    { check: REFUSE_BAD_FILE },
    { reason: 'the check command exited with 1: a.example has a bad record' },
  ],
  [
    'shared reload',
    { reload: REFUSE_BAD_FOLDER },
    {
      reason: "the server did not load it; the node's operator can see why",
      detail: 'the reload command exited with 1: no',
    },
  ],
  [
    'verify',
    { verify: REFUSE_BAD_FILE },
    { reason: 'the verify command exited with 1: a.example has a bad record' },
  ],
])('a zone that fails the %s', (_stage, commands, cause) => {
  test('keeps its last good file, holds back no other, and gives way to its next version', async () => {
    const node = await folderNode();
    const others = ['c', 'd', 'e', 'f'].map((label) => zone(`${label}.example`));
    const agent = node.start(commands);
    await node.gateway.confirmed([a, b]);

    const bad = edited(a, 'BAD');
    const poll = await node.gateway.confirmed([bad, edited(b, 'fine'), ...others]);
    expect(poll.rejected).toEqual([
      { zone_id: a.zone_id, version: 2, serving_version: 1, ...cause },
    ]);
    expect(poll.error).toBeNull();
    await eventually(() => expect(node.served(a.name)).toEqual(a));
    expect(node.served(b.name).version).toBe(2);
    expect(node.files()).toHaveLength(6);

    await agent.stop();
    node.start(commands);
    const again = await node.gateway.next((next) => next.applied && next.boot_id !== poll.boot_id);
    expect(again.rejected).toEqual(poll.rejected);

    expect((await node.gateway.confirmed([edited(bad, 'mended')])).rejected).toEqual([]);
    expect(node.served(a.name).version).toBe(3);
  });
});

test('a passing failure is retried with backoff, and cuts the held poll short to clear', async () => {
  const node = await folderNode();
  node.gateway.intervalSeconds = 3600;
  const check = node.switchable('check');
  check.off();
  const startedAtMs = performance.now();
  node.start({ check: check.command });
  expect((await node.gateway.confirmed([a])).rejected).toMatchObject([{ serving_version: null }]);

  await eventually(() => expect(check.runs()).toBeGreaterThanOrEqual(3));
  expect(performance.now() - startedAtMs).toBeGreaterThan(250 + 500);
  check.on();
  await node.gateway.next((poll) => poll.applied && poll.rejected?.length === 0);
  expect(node.served(a.name)).toEqual(a);
});

test('a retry whose check hangs gives way to a change of another zone', async () => {
  const node = await folderNode();
  const [tried, hanging] = [join(node.root, 'tried'), join(node.root, 'hanging')];
  const hang = `if [ -e '${tried}' ]; then touch '${hanging}'; sleep 600; fi; touch '${tried}'`;
  node.start({ check: `[ "$2" = b.example ] && exit 0; ${hang}; exit 1`, command_timeout: '10m' });
  await node.gateway.confirmed([a]);
  await eventually(() => expect(existsSync(hanging)).toBe(true));
  expect((await node.gateway.confirmed([a, b])).rejected).toMatchObject([{ zone_id: a.zone_id }]);
});

test.each([
  ['keeps its claim when the server is seen to serve it', { verify: 'true' }, true],
  ['claims nothing when that cannot be seen', {}, false],
])('an edge whose reload always fails blames no zone, and %s', async (_name, options, keeps) => {
  const node = await folderNode();
  const reload = node.switchable('reload');
  node.start({ reload: reload.command, ...options });
  const { applied } = await node.gateway.confirmed([a]);

  reload.off();
  const cursor = node.gateway.publish([edited(a, 'new'), b]);
  expect(await node.gateway.next((poll) => poll.error)).toMatchObject({
    applied: keeps ? applied : null,
    after: cursor,
    rejected: [],
    error: 'the reload command exited with 1: reload is off',
  });

  reload.on();
  await node.gateway.next((poll) => poll.applied === cursor && poll.rejected?.length === 0);
  expect(node.served(a.name).version).toBe(2);
});

test('past 1,000 rejections of no known organisation it sends an error and does not advance', async () => {
  const node = await folderNode();
  node.start();
  const { applied } = await node.gateway.confirmed([a]);
  const unusable = Array.from({ length: 1001 }, (_, index) => zone(`../${index}`));

  const cursor = node.gateway.publish([a, ...unusable]);
  const poll = await node.gateway.next((next) => next.error);
  expect(poll).toMatchObject({ applied, after: cursor, rejected: [] });
  expect(poll.error).toMatch(/^1001 zones cannot be applied/);

  expect((await node.gateway.confirmed([a, ...unusable.slice(1)])).rejected).toHaveLength(1000);
  expect(node.files()).toEqual(['a.example.json']);
});

test('past 1,000 rejections it leaves out the organisation with the most, also among older zones', async () => {
  const node = await folderNode();
  node.start();
  const [many, few] = [randomUUID(), randomUUID()];
  const unusable = (count: number, org_id: string) =>
    Array.from({ length: count }, (_, index) => zone(`../${org_id}-${index}`, { org_id }));
  const zones = [...unusable(998, many), ...unusable(3, few), { ...a, org_id: few }];
  // As an earlier release sent them.
  await node.gateway.confirmed(
    zones.slice(1, 1001).map((body) => ({ ...body, org_id: undefined })),
  );

  const known = node.gateway.answer({ cursor: 'next', zones: [zones[0], zones[1001]] });
  const cursor = node.gateway.publish(zones);
  node.gateway.intercept = (poll) => (poll.applied && poll.applied !== cursor ? known : null);
  const poll = await node.gateway.next((next) => next.partly_applied);
  expect(poll).toMatchObject({
    applied: null,
    partly_applied: { except_orgs: [many] },
    error: null,
  });
  expect(poll.rejected).toHaveLength(103);
  expect(node.files()).toEqual(['a.example.json']);
});

test('after a restore it compares content, and trusts no old version number', async () => {
  const node = await folderNode();
  node.start({ check: REFUSE_BAD_FILE });
  await node.gateway.confirmed([edited(a, 'lost'), b, zone('c.example')]);

  const cursor = node.gateway.restore([edited(a, 'rewritten'), edited(b, 'BAD')]);
  const poll = await node.gateway.next((next) => next.applied === cursor);
  expect(poll.rejected).toMatchObject([{ zone_id: b.zone_id, version: 2, serving_version: null }]);
  expect(node.served(a.name)).toEqual(edited(a, 'rewritten'));
  expect(node.files()).toEqual(['a.example.json', 'b.example.json']);
});

describe('a name that passes to a new zone', () => {
  const successor = zone(a.name);

  test('is served from the new zone', async () => {
    const node = await folderNode();
    node.start();
    await node.gateway.confirmed([a]);
    expect((await node.gateway.confirmed([successor])).rejected).toEqual([]);
    expect(node.served(a.name)).toEqual(successor);
  });

  test('stops serving the deleted zone even if the new one is refused', async () => {
    const node = await folderNode();
    node.start({ check: REFUSE_BAD_FILE });
    await node.gateway.confirmed([a]);
    const { rejected } = await node.gateway.confirmed([edited(successor, 'BAD')]);
    expect(rejected).toMatchObject([{ zone_id: successor.zone_id, serving_version: null }]);
    expect(node.files()).toEqual([]);
  });

  test('reports a failed removal until the new zone replaces the old', async () => {
    const node = await folderNode();
    node.start({ check: REFUSE_BAD_FILE, verify_removed: 'false' });
    await node.gateway.confirmed([a]);
    const removal = { zone_id: a.zone_id, version: 1, serving_version: 1 };
    expect((await node.gateway.confirmed([])).rejected).toMatchObject([removal]);

    const bad = edited(successor, 'BAD');
    const both = [{ zone_id: bad.zone_id, serving_version: null }, removal];
    expect((await node.gateway.confirmed([bad])).rejected).toMatchObject(both);
    expect((await node.gateway.confirmed([edited(bad, 'mended')])).rejected).toEqual([]);
    expect(node.served(a.name).zone_id).toBe(successor.zone_id);
  });
});

test.each([
  ['edited', (path: string) => writeFileSync(path, 'by hand')],
  ['deleted', (path: string) => rmSync(path)],
])('a file %s by hand is disclaimed, then repaired', async (_how, damage) => {
  const node = await folderNode();
  node.start({ audit_interval: '50ms', reload: 'sleep 0.5' });
  await node.gateway.confirmed([a, b]);

  damage(join(node.dir, 'a.example.json'));
  const { rejected } = await node.gateway.next((poll) => poll.rejected?.length);
  expect(rejected).toMatchObject([{ zone_id: a.zone_id, serving_version: null }]);
  await node.gateway.next((poll) => poll.applied && poll.rejected?.length === 0);
  expect(node.served(a.name)).toEqual(a);
});

test('a command that overruns is killed with its children, and its output is bounded', async () => {
  const node = await folderNode();
  const beats = join(node.root, 'beats');
  const check = `seq 100000; (while :; do echo >> '${beats}'; sleep 0.01; done) & wait`;
  const agent = node.start({ check, command_timeout: '1s' });
  const { rejected } = await node.gateway.confirmed([a]);
  expect(rejected?.[0]?.reason).toMatch(/^the check command did not finish within 1 s: .*100000$/s);

  await agent.stop();
  const beatsAtStop = readFileSync(beats).length;
  node.start();
  await node.gateway.confirmed([b]);
  expect(readFileSync(beats).length).toBe(beatsAtStop);
});

test('the longest zone name gets a file', async () => {
  const node = await folderNode();
  node.start({ check: 'test -s "$1"' });
  const longest = zone(
    ['a', 'b', 'c', 'd']
      .map((letter) => letter.repeat(63))
      .join('.')
      .slice(2),
  );
  expect((await node.gateway.confirmed([longest])).rejected).toEqual([]);
  expect(node.files()).toHaveLength(1);
});

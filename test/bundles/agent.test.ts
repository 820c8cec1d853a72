import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseSettings } from '../../packages/agent/src/settings/settings.ts';
import { temporaryFolder } from '../agent/folder-node.ts';
import { eventually } from '../support/processes.ts';
import { edits, readFiles, useStack } from './scene.ts';
import { writeFiles } from './write-files.ts';

const scene = useStack({ env: { TIDEMARK_POLL_INTERVAL: '1s' } });

/** A server that loads `main`, and notes each time that it does. */
const SERVER = {
  check: '! grep -H syntax "$1/main"',
  reload: 'cat "$1/main" >> "$1.loads"; cp "$1/main" "$1.loaded"',
  verify: '! grep dead "$1.loaded"',
};
const loadsOf = (root: string, dir: string) => readFileSync(join(root, `${dir}.loads`), 'utf8');

test('check sees the whole change while the folder has none of it', async () => {
  const check = 'cat a d/b "$TIDEMARK_DIR/a" > "$TIDEMARK_DIR.seen" || true';
  const node = await scene.node('whole', 'whole', { whole: { check } });
  const bundle = await scene.bundle('whole', ['whole'], { a: '1', 'd/b': '2', 'gone/c': '3' });
  await bundle.propagated();
  await bundle.change(
    {},
    { files: [...edits({ 'gone/c': null }), { path: 'a', content: '4', executable: true }] },
  );
  await bundle.propagated();
  expect(readFileSync(join(node.root, 'whole.seen'), 'utf8')).toBe('421');
  await bundle.change({ gone: '5' });
  await bundle.propagated();
  expect(node.files('whole')).toEqual({ a: '4', 'd/b': '2', gone: '5' });
  const modes = ['a', 'd', 'd/b'].map(
    (path) => statSync(join(node.root, 'whole', path)).mode & 0o777,
  );
  expect(modes).toEqual([0o755, 0o755, 0o644]);
  expect(readdirSync(join(node.root, 'state/contents'))).toHaveLength(3);
});

test('a refused change leaves the last good files, is not tried on the server at once again, and holds back nothing else', async () => {
  const dir = join(temporaryFolder(), 'zones');
  const node = await scene.node('bad', 'bad', { bad: SERVER, fine: {} }, { dir });
  const bundle = await scene.bundle('bad', ['bad'], { main: 'good ' });
  await bundle.propagated();
  await bundle.change({ main: 'syntax', extra: '' });
  expect(await bundle.rejection()).toBe('the check command exited with 1: main:syntax');
  await bundle.change({ main: 'dead ' });
  await eventually(async () => expect(await bundle.rejection()).toContain('the verify command'));
  await eventually(async () =>
    expect(await bundle.verdict()).toMatchObject({
      propagated: false,
      nodes: [{ applied_version: 1 }],
    }),
  );

  await (await scene.bundle('fine', ['bad'], { a: '' })).propagated();
  expect((await scene.ctl('zones create bad.example pools=bad --yes --wait')).code).toBe(0);
  expect(readdirSync(dir)).toEqual(['bad.example.json']);
  expect(node.files('bad')).toEqual({ main: 'good ' });
  expect(loadsOf(node.root, 'bad')).toBe('good dead good ');
});

test('drift is repaired, and a server that stops working stops counting', async () => {
  const node = await scene.node('drift', 'drift', { drift: SERVER });
  const files = { main: 'right', 'd/b': '' };
  const bundle = await scene.bundle('drift', ['drift'], files);
  await bundle.propagated();
  const dir = join(node.root, 'drift');
  const damages = [
    () => writeFiles(dir, { main: 'wrong' }),
    () => rmSync(join(dir, 'd'), { recursive: true }),
    () => rmSync(dir),
    () => rmSync(`${dir}.tidemark`, { recursive: true }),
  ];
  for (const [place, damage] of damages.entries()) {
    damage();
    await eventually(() => expect(loadsOf(node.root, 'drift')).toBe('right'.repeat(place + 2)));
    await bundle.propagated();
    expect(node.files('drift')).toEqual(files);
  }
  writeFiles(node.root, { 'drift.loaded': 'dead' });
  await eventually(async () => expect((await bundle.verdict()).propagated).toBe(false));
  writeFiles(node.root, { 'drift.loaded': 'right' });
  await bundle.propagated();
});

test('it takes over no folder with other files, and replaces or deletes none', async () => {
  const node = await scene.node('polite', 'polite', { polite: {} });
  const dir = writeFiles(join(node.root, 'polite'), { theirs: 'kept' });
  const bundle = await scene.bundle('polite', ['polite'], { 'd/a': '1' });
  expect(await bundle.rejection()).toContain('has files that the agent did not write');
  expect(node.files('polite')).toEqual({ theirs: 'kept' });
  rmSync(join(dir, 'theirs'));
  await bundle.propagated();

  const outside = temporaryFolder();
  writeFiles(dir, { 'd/theirs': 'kept' });
  symlinkSync(outside, join(dir, 'link'));
  await bundle.change({ 'd/a': '2' });
  await bundle.propagated();
  expect(readFileSync(join(dir, 'd/theirs'), 'utf8')).toBe('kept');
  await bundle.change({ 'd/theirs': 'ours', 'link/a': '' });
  await eventually(async () =>
    expect(await bundle.rejection()).toContain('it would replace d/theirs, link'),
  );
  expect(readFiles(outside)).toEqual({});

  await scene.stack.client.call('deleteZone', { params: bundle.params });
  await bundle.propagated();
  expect(node.files('polite')).toEqual({ 'd/theirs': 'kept' });
});

test('a bundle that its settings no longer name is removed, and one can pass its folder on', async () => {
  const node = await scene.node('moves', 'moves', { old: { dir: 'live' } });
  const old = await scene.bundle('old', ['moves'], { a: 'old' });
  const next = await scene.bundle('next', ['moves'], { b: 'next' });
  await old.propagated();
  await node.restart({ next: { dir: 'live' } });
  await eventually(next.propagated);
  expect([node.files('live'), (await old.verdict()).nodes]).toEqual([{ b: 'next' }, []]);

  await node.restart({ next: { dir: 'elsewhere' } });
  await eventually(() =>
    expect([node.files('live'), node.files('elsewhere')]).toEqual([null, { b: 'next' }]),
  );
  await node.restart(null);
  await eventually(async () => expect((await next.verdict()).nodes).toEqual([]));
  expect(readdirSync(node.root)).toEqual(['state']);
});

test('a deletion is not confirmed while the server cannot do without the files', async () => {
  const node = await scene.node('needed', 'needed', { needed: { reload: 'test -e "$1/main"' } });
  const bundle = await scene.bundle('needed', ['needed'], { main: '' });
  await bundle.propagated();
  await scene.stack.client.call('deleteZone', { params: bundle.params });
  expect(await bundle.rejection()).toContain('the reload command');
  expect(await bundle.verdict()).toMatchObject({
    propagated: false,
    nodes: [{ status: 'retiring' }],
  });
  expect(node.files('needed')).toEqual({ main: '' });
});

test('after a restart it needs no control plane to repair, and after losing its state it keeps what works', async () => {
  const node = await scene.node('state', 'state', { kept: SERVER });
  const bundle = await scene.bundle('kept', ['state'], { main: 'good' });
  await bundle.propagated();
  const { child } = scene.stack.services.config.process;
  child.kill('SIGSTOP');
  try {
    await node.restart(undefined, () =>
      rmSync(join(node.root, 'kept.tidemark'), { recursive: true }),
    );
    await eventually(() => expect(node.files('kept')).toEqual({ main: 'good' }));
  } finally {
    child.kill('SIGCONT');
  }

  await node.restart(undefined, async () => {
    rmSync(join(node.root, 'state'), { recursive: true });
    await bundle.change({ main: 'dead' });
  });
  expect(await bundle.rejection()).toContain('the verify command');
  expect(node.files('kept')).toEqual({ main: 'good' });
  expect(loadsOf(node.root, 'kept')).toMatch(/deadgood$/);
});

test('a rollout reaches only nodes that name it, and fails when verify does during the bake', async () => {
  const { client } = scene.stack;
  const verify = `${SERVER.verify} && if [ "$TIDEMARK_CHECK_PATH" ]; then echo tidemark-check: 204; fi`;
  const nodes = [];
  for (const name of ['r1', 'r2'])
    nodes.push(
      await scene.node(name, 'waves', { waves: { ...SERVER, verify } }, { audit_interval: '1h' }),
    );
  const bystander = await scene.node('r3', 'waves', { another: {} });
  const bundle = await scene.bundle('waves', ['waves'], { main: 'one ' });
  await bundle.propagated();
  const dir = writeFiles(temporaryFolder(), { main: 'two ' });
  const good = await scene.ctl(
    'files sync waves --yes --rollout --bake 0 --check /health=204 --wait',
    dir,
  );
  expect(good.stdout).toMatch(/GET \/health gave 204.*the verify command passes.*2 of 2 nodes/s);
  expect(nodes.map(({ root }) => loadsOf(root, 'waves'))).toEqual(['one two ', 'one two ']);

  const { params } = bundle;
  const { id } = await client.call('startRollout', {
    params,
    body: { files: edits({ main: 'three' }) },
  });
  const read = (wait = 0) =>
    client.call('getRollout', { params: { ...params, rollout: id }, query: { wait } });
  await eventually(async () => expect((await read()).waves[0].confirmed).toBe(1));
  const first = nodes.find((node) => node.files('waves').main === 'three');
  writeFiles(first.root, { 'waves.loaded': 'dead' });
  expect(await read(60)).toMatchObject({
    withdrawn: true,
    other_nodes: 1,
    why: expect.stringContaining('the verify command exited'),
  });
  expect(nodes.map((node) => node.files('waves'))).toEqual([{ main: 'two ' }, { main: 'two ' }]);
  expect(existsSync(join(bystander.root, 'waves'))).toBe(false);
});

test.each([
  [{ 'a/b': { dir: '~/live' } }, 'must not begin with ~'],
  [['a/b'], 'must have each bundle as a key'],
  [{ haproxy: { dir: '/a' } }, 'must be organisation/bundle'],
  [
    { 'a/b': { dir: '/a' }, 'a/c': { dir: '/a/c' } },
    'bundles.a/c.dir: must be a folder of its own',
  ],
  [{ 'a/b': { dir: '/state/zones' } }, 'must be a folder of its own'],
])('the settings %j are refused', (bundles, cause) => {
  expect(() => parseSettings({ state: '/state', bundles })).toThrow(cause);
});

import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { eventually } from '../support/processes.ts';
import { useStack } from './scene.ts';
import { writeFiles } from './write-files.ts';

const scene = useStack({ env: { TIDEMARK_POLL_INTERVAL: '1s' } });

/** Notes that it has begun, and goes on while the file `<dir>.hold` is there. */
const HANG = 'while [ -e "$TIDEMARK_DIR.hold" ]; do touch "$TIDEMARK_DIR.held"; sleep 0.05; done';
const LOAD = 'cat "$1/main" > "$1.loaded" 2>/dev/null || true';
/** Keeps what it has loaded when the file is missing, as most servers do. */
const STUBBORN = { reload: 'cp "$1/main" "$1.loaded"', verify: '! grep dead "$1.loaded"' };
const loaded = (root: string, dir: string) => readFileSync(join(root, `${dir}.loaded`), 'utf8');
const held = (root: string, dir: string) =>
  eventually(() => expect(existsSync(join(root, `${dir}.held`))).toBe(true));
const remove = ({ params }) => scene.stack.client.call('deleteZone', { params });

test.each(['kept', 'lost'])(
  'a removal that a restart cuts short still reloads, with the state %s',
  async (state) => {
    const name = `cut-${state}`;
    const node = await scene.node(name, name, { [name]: { reload: `${HANG}; ${LOAD}` } });
    const bundle = await scene.bundle(name, [name], { main: 'old' });
    await bundle.propagated();
    writeFiles(node.root, { [`${name}.hold`]: '' });
    await remove(bundle);
    await held(node.root, name);
    await node.restart(undefined, () => {
      rmSync(join(node.root, `${name}.hold`));
      if (state === 'lost') rmSync(join(node.root, 'state'), { recursive: true });
    });
    await bundle.propagated();
    expect([loaded(node.root, name), node.files(name)]).toEqual(['', null]);
  },
);

test('a server that keeps a bad first version holds its deletion, and nothing else', async () => {
  const node = await scene.node('first', 'first', { first: STUBBORN, other: {} });
  const bundle = await scene.bundle('first', ['first'], { main: 'dead' });
  await eventually(async () => expect(await bundle.rejection()).toContain('the verify command'));
  await remove(bundle);
  await eventually(async () => expect(await bundle.rejection()).toContain('the reload command'));
  await (await scene.bundle('other', ['first'], { a: '' })).propagated();
  expect([(await bundle.verdict()).propagated, loaded(node.root, 'first')]).toEqual([
    false,
    'dead',
  ]);
});

test('a new bundle is served at once, so that a refused first rollout is withdrawn', async () => {
  const check = 'test -e "$1/main" && ! grep syntax "$1/main"';
  await scene.node('empty', 'empty', { empty: { ...STUBBORN, check } });
  const bundle = await scene.bundle('empty', ['empty']);
  const dir = writeFiles(temporaryFolder(), { main: 'syntax' });
  expect((await scene.ctl('files sync empty --yes --rollout --wait=20s', dir)).code).toBe(5);
  await remove(bundle);
  await bundle.propagated();
});

test('a bad change that a restart leaves in place is taken back', async () => {
  const verify = `${HANG}; ${STUBBORN.verify}`;
  const node = await scene.node(
    'left',
    'left',
    { left: { ...STUBBORN, verify } },
    { audit_interval: '1h' },
  );
  const bundle = await scene.bundle('left', ['left'], { main: 'good' });
  await bundle.propagated();
  writeFiles(node.root, { 'left.hold': '' });
  await bundle.change({ main: 'dead' });
  await held(node.root, 'left');
  await node.restart(undefined, () => rmSync(join(node.root, 'left.hold')));
  await eventually(() => expect(loaded(node.root, 'left')).toBe('good'));
});

test.each(['check', 'reload', 'verify'])(
  'a %s that hangs holds up no zone and no other bundle',
  async (command) => {
    const [slow, quick] = [`slow-${command}`, `quick-${command}`];
    const more = { dir: join(temporaryFolder(), 'zones'), command_timeout: '10m' };
    const node = await scene.node(slow, slow, { [slow]: { [command]: HANG }, [quick]: {} }, more);
    const bundle = await scene.bundle(slow, [slow], { main: '1' });
    await bundle.propagated();
    writeFiles(node.root, { [`${slow}.hold`]: '' });
    await bundle.change({ main: '2' });
    await held(node.root, slow);

    const zone = await scene.ctl(`zones create ${slow}.example pools=${slow} --yes --wait=20s`);
    expect(zone.code).toBe(0);
    await (await scene.bundle(quick, [slow], { a: '' })).propagated();
    expect((await bundle.verdict()).propagated).toBe(false);
    await bundle.change({ main: '3' });
    rmSync(join(node.root, `${slow}.hold`));
    await bundle.propagated();
    expect(node.files(slow)).toEqual({ main: '3' });
  },
);

test("the operator's folders stay as they are, also after a crash in a swap, and check's output is not served", async () => {
  const node = await scene.node('own', 'own', {
    own: { check: 'mkdir -p out; echo x > out/x; echo x > key' },
  });
  const bundle = await scene.bundle('own', ['own'], { main: '1' });
  await bundle.propagated();
  const dir = writeFiles(join(node.root, 'own'), { 'secrets/key': 'secret', key: 'mine' });
  chmodSync(join(dir, 'secrets'), 0o700);
  mkdirSync(join(dir, 'run'));
  const before = realpathSync(dir);
  await bundle.change({ main: '2' });
  await bundle.propagated();
  const files = { main: '2', 'secrets/key': 'secret', key: 'mine' };
  expect(node.files('own')).toEqual(files);
  expect(statSync(join(dir, 'secrets')).mode & 0o777).toBe(0o700);
  expect(existsSync(join(dir, 'run'))).toBe(true);

  await node.restart(undefined, () => renameSync(join(dir, 'secrets'), join(before, 'secrets')));
  await eventually(() => expect(node.files('own')).toEqual(files));
  rmSync(dir);
  await eventually(() => expect(node.files('own')).toEqual(files));
});

test('a bundle with no verify says nothing of how the zones are confirmed', async () => {
  const more = { dir: join(temporaryFolder(), 'zones'), reload: 'true' };
  await scene.node('weak', 'weak', { weak: {} }, more);
  const bundle = await scene.bundle('weak', ['weak'], { a: '' });
  await scene.ctl('zones create weak.example pools=weak --yes --wait');
  const params = { ...bundle.params, zone: 'weak.example' };
  const answers = [
    await scene.stack.client.call('getPropagation', { params }),
    await bundle.verdict(),
  ];
  expect(answers.map(({ nodes }) => nodes[0].evidence)).toEqual(['reloaded', 'written']);
});

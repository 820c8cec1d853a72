import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startAgent } from '@tidemark/agent';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { start } from '../cli/run.ts';
import { eventually } from '../support/processes.ts';
import { readMetric, setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';

let stack: Stack;

beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

test('two agents with one token hold a change back, and the row says why', async () => {
  const { node, zone } = await setScene(stack);
  const folder = await mkdtemp(join(tmpdir(), 'tidemark-clones-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  const shared = { url: stack.url, token: node.token };
  const refusing = startAgent({ ...shared, dir: join(folder, 'a'), check: '! grep -q edit "$1"' });
  onTestFinished(refusing.stop);
  await eventually(async () => {
    expect(await readMetric(stack.url, 'tidemark_gateway_held_polls')).toBe(1);
  });
  const willing = startAgent({ ...shared, dir: join(folder, 'b') });
  onTestFinished(willing.stop);

  await eventually(async () => expect((await zone.row(node)).cloned).toBe(true));
  const change = `ctl records set ${zone.name} @/TXT content=edit --yes --wait=1s`;
  expect(await start(change, { env: stack.ctlEnv }).ended).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('is cloned: two processes poll with its token'),
  });
});

test('a process with no cursor does not count while the one before may still poll', async () => {
  const { node, zone } = await setScene(stack);
  await node.poll({ boot_id: 'first' });
  await node.poll({ boot_id: 'second', applied: null });
  await node.sync({ boot_id: 'second' });
  expect(await zone.propagation()).toMatchObject({ propagated: false, nodes: [{ cloned: true }] });
});

test("a new process has the old one's held poll answered, so that a copy shows at once", async () => {
  const { node } = await setScene(stack);
  const heldPolls = () => readMetric(stack.url, 'tidemark_gateway_held_polls');
  await eventually(async () => expect(await heldPolls()).toBe(0));
  // As the process that has already polled: a new one could have its own hold answered.
  const held = node.poll({ wait: 30 });
  await eventually(async () => expect(await heldPolls()).toBe(1));
  await node.poll({ boot_id: 'copy' });
  // Well before the hold would end by itself.
  await eventually(async () => expect(await heldPolls()).toBe(0), 20_000);
  expect((await held).status).toBe(200);
});

test('three processes that take turns are noticed, and restarts are not', async () => {
  const { node, zone } = await setScene(stack);
  for (const boot_id of ['a', 'b', 'c']) await node.poll({ boot_id });
  expect(await zone.propagation()).toMatchObject({ propagated: true });
  await node.poll({ boot_id: 'a' });
  expect(await zone.propagation()).toMatchObject({
    propagated: false,
    nodes: [{ cloned: true, applied_version: null }],
  });
});

test('a withdrawal waits for a clone, until one process has polled alone for long enough', async () => {
  const quick = await startStack({ env: { TIDEMARK_OFFLINE_AFTER: '3s' } });
  onTestFinished(quick.stop);
  const { node, zone } = await setScene(quick);
  await zone.delete();
  await node.fetch();
  await eventually(async () => {
    for (const boot_id of ['a', 'b', 'a']) await node.poll({ boot_id });
    expect((await zone.row(node)).cloned).toBe(true);
  });
  expect((await zone.row(node)).status).toBe('retiring');

  await eventually(async () => {
    await node.poll({ boot_id: 'a' });
    expect(await zone.propagation()).toMatchObject({ propagated: true, nodes: [] });
  });
});

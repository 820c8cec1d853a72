import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCommand } from '../support/processes.ts';
import { addZone } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { runAgentCommand, writeConfig } from './agent-process.ts';
import { REFUSE_BAD_FILE, startForTest, temporaryFolder } from './folder-node.ts';
import { healthCheck } from './health-check.ts';

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

async function startNode(name: string, pool: string) {
  const [root, health] = [temporaryFolder(), await healthCheck()];
  const { token } = await stack.operator.call('createNode', { body: { name, pool } });
  const dir = join(root, 'zones');
  const settings = {
    url: stack.url,
    token,
    dir,
    health_listen: health.listen,
    check: REFUSE_BAD_FILE,
  };
  const config = writeConfig(root, settings);
  const agent = startForTest(settings);
  await health.becomes('200 ok');
  return {
    agent,
    health,
    params: { node: name },
    start: () => startForTest(settings),
    run: (...args: string[]) => runAgentCommand([...args, '--config', config]),
    versionOf: (zone: string) =>
      JSON.parse(readFileSync(join(dir, `${zone}.json`), 'utf8')).version,
  };
}

test('a node that drains itself can be stopped, holds up no wait, and comes back up to date', async () => {
  const [node] = await Promise.all([startNode('mad-1', 'patched'), startNode('nyc-1', 'patched')]);
  const zone = await addZone(stack, 'patched.example', ['patched']);
  expect((await zone.propagation('wait=60')).propagated).toBe(true);

  const drained = await node.run('drain', '--reason', 'Kernel upgrade');
  expect(drained).toEqual({ code: 0, output: expect.stringContaining('is drained until') });
  expect(await node.health.ask()).toBe('503 drained');
  await node.agent.stop();

  const change = `ctl records set ${zone.name} www/A content=192.0.2.9 --yes --wait=60s`;
  const { code, stdout, stderr } = await runCommand(change.split(' '), stack.ctlEnv);
  expect(code).toBe(0);
  expect(stdout + stderr).toContain('Left out 1 drained node: mad-1.');
  expect((await zone.propagation()).nodes).toContainEqual(
    expect.objectContaining({ maintenance: expect.objectContaining({ reason: 'Kernel upgrade' }) }),
  );
  expect(node.versionOf(zone.name)).toBe(1);

  node.start();
  await node.health.becomes('503 drained');
  expect((await node.run('status')).output).toContain('Drained');
  const resumed = await node.run('resume');
  expect(resumed).toEqual({ code: 0, output: expect.stringContaining('counts again') });
  await node.health.becomes('200 ok');
  expect(node.versionOf(zone.name)).toBe(2);
});

test("a node's own drain and resume leave an operator's drain as it is", async () => {
  const node = await startNode('ams-1', 'operated');
  const { params } = node;
  const body = { for: '2h', reason: 'New disks' };
  const { maintenance } = await stack.operator.call('drainNode', { params, body });
  await node.health.becomes('503 drained');

  expect((await node.run('drain', '--for', '1s')).code).toBe(0);
  const { code, output } = await node.run('resume');
  expect([code, output]).toEqual([0, expect.stringContaining('tidemark ctl nodes resume ams-1')]);
  expect((await stack.operator.call('getNode', { params })).maintenance).toEqual(maintenance);
  expect(await node.health.ask()).toBe('503 drained');

  await stack.operator.call('resumeNode', { params });
  await node.health.becomes('200 ok');
});

test("a node's own drain outlasts an operator's shorter one, until the node resumes", async () => {
  const node = await startNode('osl-1', 'outlasting');
  const { params } = node;
  const untilMs = async () =>
    Date.parse((await stack.operator.call('getNode', { params })).maintenance.until);
  await stack.operator.call('drainNode', { params, body: { for: '10m' } });
  const operatorsEndMs = await untilMs();

  await node.run('drain', '--for', '2h');
  expect(await untilMs()).toBeGreaterThan(operatorsEndMs + 3_600_000);
  await node.run('resume');
  expect(await untilMs()).toBe(operatorsEndMs);
});

test('a node that was down for its whole drain stays out if it refuses what it missed', async () => {
  const [node] = await Promise.all([startNode('lis-1', 'slept'), startNode('lis-2', 'awake')]);
  const zone = await addZone(stack, 'slept.example', ['slept', 'awake']);
  await zone.propagation('wait=60');
  await node.agent.stop();
  await node.run('drain');
  await zone.change('BAD');
  await node.run('resume');

  node.start();
  await node.health.becomes('503 refusing a change that was made while it was drained');
  await node.run('resume', '--force');
  await node.health.becomes('200 ok');
});

test('a drain that nobody ends runs out', async () => {
  const { health, params } = await startNode('fra-1', 'forgotten');
  await stack.operator.call('drainNode', { params, body: { for: '1h' } });
  await health.becomes('503 drained');
  const { maintenance } = await stack.operator.call('drainNode', { params, body: { for: '1s' } });
  await health.becomes('200 ok');
  expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(maintenance.until));
});

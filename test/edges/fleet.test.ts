import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readAgentStatus } from '@tidemark/agent';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runAgentCommand, spawnAgent, writeConfig } from '../agent/agent-process.ts';
import { startForTest, temporaryFolder } from '../agent/folder-node.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { realEdge, startOrigin } from './real-edge.ts';

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

const ctl = (words: string) => runCommand(['ctl', ...words.split(' ')], stack.ctlEnv);

async function createZone(name: string, pool: string) {
  const records = [{ name: 'www', type: 'A', content: ['192.0.2.1'] }];
  await stack.client.call('createZone', {
    params: { org: stack.org },
    body: { name, pools: [pool], records },
  });
  await eventually(async () => {
    const params = { org: stack.org, zone: name };
    const answer = await stack.client.call('getPropagation', { params, query: { wait: 10 } });
    expect(answer.propagated).toBe(true);
  });
}

test('a zone that one edge refuses says why, and holds back neither its DNS nor another zone', async () => {
  const [lenient, strict] = [await realEdge(), await realEdge()];
  strict.nginx.allow_origins = '10.0.0.0/8';
  for (const [name, edge] of Object.entries({ lenient, strict })) {
    const { token } = await stack.operator.call('createNode', { body: { name, pool: 'real' } });
    startForTest({ url: stack.url, token, ...edge.settings });
  }
  await createZone('a.example', 'real');
  await createZone('b.example', 'real');

  const refused = await ctl(
    `zones set a.example origin=${await startOrigin()} --yes --wait --fail-fast`,
  );
  expect(refused.code).toBe(4);
  expect(refused.stdout + refused.stderr).toMatch(/strict.*does not allow \(loopback\)/s);
  const edited = await ctl(
    'records set a.example www/A content=192.0.2.2 --yes --wait --fail-fast',
  );
  expect(edited.code).toBe(4);
  expect((await ctl('zones propagation a.example')).stdout).toContain('does not allow (loopback)');

  expect(await ctl('records set b.example www/A content=192.0.2.3 --yes --wait')).toMatchObject({
    code: 0,
  });
  expect(await strict.lookUp('www.b.example')).toBe('192.0.2.3');
  expect(await strict.lookUp('www.a.example')).toBe('192.0.2.2');
  expect(await lenient.lookUp('www.a.example')).toBe('192.0.2.2');
});

test('a machine joins once, however often it restarts, and leaves', async () => {
  const root = temporaryFolder();
  const dir = join(root, 'zones');
  const body = { pool: 'scaled', expires_in: '1h' };
  const { token } = await stack.operator.call('createJoinToken', { body });
  const config = ['--config', writeConfig(root, { url: stack.url, token, dir, name: 'scaled-1' })];
  const nodes = async () =>
    (await stack.request('GET', '/v1/fleet?pool=scaled', { token: stack.operatorToken })).body
      .nodes;

  const first = spawnAgent([...config, '--join']);
  await eventually(async () => expect((await readAgentStatus(`${dir}.state`))?.serving).toBe(true));
  expect((await runAgentCommand(['status', ...config])).code).toBe(0);
  const tokenPath = join(`${dir}.state`, 'node-token');
  expect(statSync(tokenPath).mode & 0o777).toBe(0o600);
  await first.end('SIGKILL');
  const second = spawnAgent([...config, '--join']);
  await createZone('c.example', 'scaled');
  expect(await nodes()).toMatchObject([{ name: 'scaled-1', status: 'synced' }]);
  expect(readdirSync(dir)).toEqual(['c.example.json']);

  expect(await runAgentCommand(['leave', ...config])).toEqual({
    code: 0,
    output: 'This node has left the fleet.\n',
  });
  expect(await second.exited).toBe(0);
  expect([readdirSync(dir), existsSync(tokenPath)]).toEqual([[], false]);
  expect(await nodes()).toMatchObject([{ name: 'scaled-1', status: 'revoked' }]);

  const refused = await runAgentCommand([...config, '--join', '--token', 'not-a-join-token']);
  expect(refused).toEqual({ code: 1, output: expect.stringContaining('could not join: 401') });
});

import { exec } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCommand, type Started, startCommand, whileRunning } from '../support/processes.ts';

const STOPPED_AT_ONE_NODE =
  /✗ (\S+): GET \/ gave 502; it gave 200 before\nAborted. Withdrawn from \1 in .* other 11 nodes never/;

let dataDir: string;
let running: Started;

beforeAll(async () => {
  dataDir = await mkdtemp(join(tmpdir(), "tidemark's demo "));
});
afterAll(async () => {
  await running?.stop();
  await rm(dataDir, { recursive: true, force: true });
});

async function start(command: 'demo' | 'up') {
  running = startCommand([command, '--data', dataDir, '--port', '0']);
  await whileRunning(running, () => expect(running.output()).toContain('Press Ctrl-C'));
  return JSON.parse(await readFile(join(dataDir, 'connection.json'), 'utf8'));
}

async function shell(line: string) {
  const env = { PATH: `${join(dataDir, 'bin')}:${process.env.PATH}` };
  return (await promisify(exec)(line, { env, cwd: tmpdir() })).stdout;
}

test('the demo stops a bad change and completes a good one, its commands work as printed, and its data outlives kill -9', async () => {
  const first = await start('demo');
  expect(running.output()).toMatch(STOPPED_AT_ONE_NODE);
  expect(running.output()).toMatch(
    /Wave 3 of 3.*Completed as version 2.*12 of 12 nodes confirmed/s,
  );
  expect((await stat(join(dataDir, 'connection.json'))).mode & 0o777).toBe(0o600);

  const printed = running
    .output()
    .split('\n')
    .filter((line) => line.includes(' ctl '));
  expect(printed.length).toBeGreaterThanOrEqual(4);
  const outputs = [];
  for (const line of printed) {
    outputs.push(await shell(line.includes('--rollout') ? `${line}; test $? = 5` : line));
  }
  expect(outputs[0]).toContain('Version 3 of example.com is propagated: 12 of 12');
  expect(outputs[1]).toMatch(STOPPED_AT_ONE_NODE);
  expect(outputs[3]).toContain('Version 5 of example.com is propagated: 8 of 8');
  expect(outputs[4]).toMatch(/^Desired version: 5\n/);
  expect(await shell('openwaf-cloud ctl zones propagation example.com')).toMatch(
    /^Versión deseada: 5\n/,
  );
  expect(await shell('tidemark ctl zones wait example.com --version 4 --timeout 90s')).toContain(
    'propagated',
  );

  const second = await runCommand(['up', '--data', dataDir, '--port', '0']);
  expect(second).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(String(running.child.pid)),
  });

  await running.stop('SIGKILL');
  const again = await start('demo');
  expect(running.output()).toContain('Version 7 of example.com is propagated: 12 of 12');
  expect(again).toMatchObject({ token: first.token, operator_token: first.operator_token });

  expect((await running.stop('SIGINT')).code).toBe(0);
  for (const url of [again.url, again.database_url, again.redis_url, again.nats_url]) {
    const listener = createServer().listen(Number(new URL(url).port), '127.0.0.1');
    await once(listener, 'listening');
    listener.close();
  }

  await start('up');
  expect(running.output()).toMatch(/The demo has left \d+ of its nodes/);
}, 240_000);

test('a port in use, and a missing or bad setting, are named', async () => {
  const other = createServer().listen(0, '127.0.0.1');
  await once(other, 'listening');
  const { port } = other.address();
  const taken = await runCommand(['up', '--data', join(dataDir, 'other'), '--port', String(port)]);
  other.close();
  expect(taken).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`port ${port} of 127.0.0.1: another program`),
  });

  expect((await runCommand(['serve', 'config'])).stderr).toContain(
    'TIDEMARK_DATABASE_URL is not set',
  );
  expect(
    (await runCommand(['serve', 'propagation'], { TIDEMARK_LAGGING_AFTER: 'x' })).stderr,
  ).toContain('TIDEMARK_LAGGING_AFTER');
  expect((await runCommand(['serve', 'everything'])).code).toBe(2);
});

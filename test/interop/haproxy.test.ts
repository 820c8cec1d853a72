import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { dirname, join } from 'node:path';
import { findPrograms, freePort } from '@tidemark/embedded';
import { expect, onTestFinished, test } from 'vitest';
import { readFiles, useStack } from '../bundles/scene.ts';
import { docsExample } from '../interfaces/docs.ts';
import { Daemons } from '../operations/support/daemons.ts';
import { eventually, startCommand, startProgram } from '../support/processes.ts';

const scene = useStack();
const { haproxy, curl } = await findPrograms(['haproxy', 'curl']);
const step = (heading: string) => docsExample('zones/files.md', heading);

/** On a new connection each time, which is what a reload can drop. */
function request(port: number) {
  return new Promise<string>((resolve) => {
    get({ host: '127.0.0.1', port, agent: false }, (response) =>
      response.toArray().then(
        (body) => resolve(`${response.statusCode} ${body}`),
        (error) => resolve(error.code),
      ),
    ).on('error', (error) => resolve(error.message));
  });
}

test("the guide's HAProxy takes a good change with no failed request, and a bad one stops at one node", {
  timeout: 300_000,
}, async () => {
  const { stack } = scene;
  const daemons = new Daemons();
  onTestFinished(() => daemons.stop());
  const home = await daemons.folder();
  const tidemark = `tidemark() { '${process.execPath}' '${join(import.meta.dirname, '../../dist/tidemark.js')}' "$@"; }\n`;
  const run = (script: string, cwd = home) =>
    startProgram('sh', ['-ec', tidemark + script], stack.ctlEnv, cwd).finished;
  await run(await step('1. Write the configuration'));

  const [settings] = (await step('2. Start a node that names the bundle')).split('PORT=8080');
  const nodes = [];
  for (const name of ['lb-1', 'lb-2', 'lb-3']) {
    const [folder, port] = [await daemons.folder(), await freePort()];
    await run(settings.replace('default/', `${stack.org}/`), folder);
    const { token } = await stack.operator.call('createNode', { body: { name } });
    const agent = startCommand(['agent', '--config', join(folder, 'agent.yaml')], {
      ...haproxy.env,
      PATH: [dirname(haproxy.path), dirname(curl.path), process.env.PATH].join(':'),
      PORT: `${port}`,
      TIDEMARK_URL: stack.url,
      TIDEMARK_TOKEN: token,
    });
    const pid = () => Number(readFileSync(join(folder, 'live.pid'), 'utf8'));
    daemons.onStop(async () => {
      await agent.stop('SIGKILL');
      if (existsSync(join(folder, 'live.pid'))) process.kill(pid());
    });
    nodes.push({ port, pid, files: () => readFiles(join(folder, 'live')) });
  }
  await eventually(async () =>
    expect((await stack.operator.call('getFleet', {})).summary.synced).toBe(3),
  );
  expect((await run(await step('3. Send it'))).stdout).toContain('3 of 3 nodes confirmed');

  let isOver = false;
  const answers = nodes.map(() => []);
  const load = nodes.map(async ({ port }, place) => {
    while (!isOver) answers[place].push(await request(port));
  });
  onTestFinished(async () => {
    isOver = true;
    await Promise.all(load);
  });
  const failing = () => answers.filter((each) => each.some((answer) => !answer.startsWith('200 ')));
  const served = () => Promise.all(nodes.map(({ port }) => request(port)));
  const path = join(home, 'conf/haproxy.cfg');
  const first = readFileSync(path, 'utf8');
  const rollOut = (text: string) => {
    writeFileSync(path, text);
    return run('tidemark ctl files sync haproxy ./conf --yes --rollout --bake 1s --wait');
  };

  const good = first.replace('hello', 'better');
  expect((await rollOut(good)).code).toBe(0);
  expect(await served()).toEqual(Array(3).fill('200 better'));
  expect(failing()).toEqual([]);
  for (const each of answers) expect(new Set(each)).toEqual(new Set(['200 hello', '200 better']));

  const pids = nodes.map(({ pid }) => pid());
  const misspelt = await run(await step('4. Break it'));
  expect(misspelt.code).toBe(5);
  expect(misspelt.stdout).toMatch(
    /lb-\d rejected it: .*parsing \[haproxy\.cfg:12\].*unknown keyword 'bakend'.*The other 2 nodes never had it/s,
  );
  expect([nodes.map(({ pid }) => pid()), failing()]).toEqual([pids, []]);

  const dead = await rollOut(
    good.replace(/http-request return.*/, `server gone 127.0.0.1:${await freePort()}`),
  );
  expect(dead.code).toBe(5);
  expect(dead.stdout).toMatch(/the verify command exited.*503.*The other 2 nodes never had it/s);
  expect(nodes.filter(({ pid }) => !pids.includes(pid()))).toHaveLength(1);
  expect(failing().length).toBeLessThanOrEqual(1);
  expect(await served()).toEqual(Array(3).fill('200 better'));
  expect(nodes.map(({ files }) => files())).toEqual(Array(3).fill({ 'haproxy.cfg': good }));

  expect((await run('tidemark ctl zones delete haproxy --yes --wait')).code).toBe(0);
  await eventually(async () => expect(String(await served())).not.toContain('200'));
  await run('tidemark ctl zones create haproxy kind=files --yes');
  expect((await rollOut(readFileSync(path, 'utf8'))).code).toBe(5);
});

import { mkdir, mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { startProgram, whileRunning } from '../support/processes.ts';
import { startTestServers } from '../support/servers.ts';

const ROOT = join(import.meta.dirname, '../..');
const TARBALL = `tidemark-${manifest.version}.tgz`;
const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];
const USES_THE_LIBRARY = `
  import { type Propagation, TidemarkClient } from 'tidemark';
  import { subscribe } from 'tidemark/events';
  const client = new TidemarkClient({ url: process.argv[2], token: process.argv[3] });
  const params = { org: 'default', zone: 'example.com' };
  const answer: Propagation = await client.call('getPropagation', { params });
  console.log(answer.desired_version, answer.propagated, typeof subscribe);`;
const MISUSES_THE_LIBRARY = `
  import type { Propagation } from 'tidemark/client';
  export const status: Propagation['nodes'][0]['status'] = 'asleep';`;

let dir: string;
let project: string;

const builtAtMs = async () => (await stat(join(ROOT, 'dist/tidemark.js'))).mtimeMs;
const installed = (name: string) => join(project, 'node_modules/.bin', name);

async function succeed(file: string, args: string[], env = {}, cwd = project) {
  const { code, stdout, stderr } = await startProgram(file, args, env, cwd).finished;
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

function startInstalled(args: string[], env: NodeJS.ProcessEnv) {
  const started = startProgram(installed('tidemark'), args, env, project);
  onTestFinished(async () => {
    await started.stop('SIGKILL');
  });
  return started;
}

beforeAll(async () => {
  dir = await mkdtemp(join(tmpdir(), 'tidemark-install-'));
  project = join(dir, 'my project');
  await mkdir(project);

  // Other tests are running from dist/, so packing must not rebuild it.
  const beforeMs = await builtAtMs();
  const pack = ['pack', '--ignore-scripts', '--pack-destination', dir];
  expect(await succeed('npm', pack, {}, ROOT)).toBe(`${TARBALL}\n`);
  expect(await builtAtMs()).toBe(beforeMs);
  await succeed('npm', [...INSTALL, '--prefix', project, join(dir, TARBALL)]);
});
afterAll(() => rm(dir, { recursive: true, force: true }));

test('the installed package takes a change to convergence', async () => {
  const servers = await startTestServers();
  onTestFinished(servers.stop);
  const up = startInstalled(['up', '--data', 'data', '--port', '0'], {
    TIDEMARK_DATABASE_URL: servers.databaseUrl,
    TIDEMARK_REDIS_URL: servers.redisUrl,
    TIDEMARK_NATS_URL: servers.natsUrl,
  });
  const { url, org, token, operator_token } = await whileRunning(up, async () =>
    JSON.parse(await readFile(join(project, 'data/connection.json'), 'utf8')),
  );
  const env = { TIDEMARK_URL: url, TIDEMARK_TOKEN: operator_token, TIDEMARK_ORG: org };
  const run = (name, line) => succeed(installed(name), line.split(' '), env);

  const node = JSON.parse(await run('tidemark', 'ctl nodes create edge-1 --json'));
  startInstalled(['agent', '--dir', 'zones'], { TIDEMARK_URL: url, TIDEMARK_TOKEN: node.token });
  await run('tidemark', 'ctl zones create example.com --yes');
  await run('openwaf-cloud', 'records set example.com www/A content=192.0.2.1 --yes --wait');
  expect(await readFile(join(project, 'zones/example.com.json'), 'utf8')).toContain('192.0.2.1');

  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
  expect(script.headers.get('content-type')).toContain('javascript');
  expect(await script.text()).toContain('converged');

  await writeFile(join(project, 'right.mts'), USES_THE_LIBRARY);
  await writeFile(join(project, 'wrong.mts'), MISUSES_THE_LIBRARY);
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext'];
  const nodeTypes = ['--types', 'node', '--typeRoots', join(ROOT, 'node_modules/@types')];
  const compile = [...tsc, ...nodeTypes, 'right.mts', 'wrong.mts'];
  const { stdout } = await startProgram(process.execPath, compile, {}, project).finished;
  expect(stdout.trim().split('\n')).toEqual([expect.stringMatching(/^wrong\.mts.*"asleep"/)]);
  expect(await succeed(process.execPath, ['right.mjs', url, token])).toBe('2 true function\n');
});

test('a global install gives both commands', async () => {
  const prefix = join(dir, 'global');
  await succeed('npm', [...INSTALL, '--global', '--prefix', prefix, join(dir, TARBALL)]);
  for (const name of ['tidemark', 'openwaf-cloud']) {
    expect(await succeed(join(prefix, 'bin', name), ['--version'])).toBe(`${manifest.version}\n`);
  }
});

test('the package carries its licence and those of the libraries inside it', async () => {
  const read = (path) => readFile(join(project, 'node_modules/tidemark', path), 'utf8');
  expect(await read('LICENSE')).toContain('Apache License');
  expect(await read('dist/THIRD-PARTY-NOTICES.txt')).toMatch(
    /^fastify \S+ \(MIT\)\n\nMIT License/m,
  );
  expect(await read('dist/dashboard/licenses.md')).toContain('react');
});

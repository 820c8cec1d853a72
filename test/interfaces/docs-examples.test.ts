import { rm, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { environmentFor, findPrograms, freePort } from '@tidemark/embedded';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { eventually } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { createConsumerProject, docsExample } from './docs.ts';
import { ROOT, startInTest } from './programs.ts';
import { confirm, createServedZone, reject } from './served-zone.ts';

let stack: Stack;
let project: string;
let env: Record<string, string>;
let zone: Awaited<ReturnType<typeof createServedZone>>;

beforeAll(async () => {
  const { curl, jq } = await findPrograms(['curl', 'jq']);
  project = await createConsumerProject();
  stack = await startStack();
  zone = await createServedZone(stack, 'example.com', ['edge-1']);
  const folders = [join(project, 'node_modules/.bin'), dirname(curl.path), dirname(jq.path)];
  env = {
    ...stack.ctlEnv,
    ...environmentFor(curl, jq),
    PATH: [dirname(process.execPath), process.env.PATH, ...folders].join(delimiter),
    TIDEMARK_ORG: stack.org,
    TIDEMARK_NATS_URL: stack.natsUrl,
    ZONE: zone.name,
  };
});

afterAll(async () => {
  await stack?.stop();
  await rm(project, { recursive: true, force: true });
});

const shell = (script: string, more = {}) =>
  startInTest('sh', ['-ec', script], { ...env, ...more }, project);
const node = (...args: string[]) => startInTest(process.execPath, args, env, project);
const latestVersion = async () => (await stack.client.call('getZone', zone)).version;

describe('the curl and jq check', () => {
  const loop = async (more) =>
    shell(await docsExample('api/http.md', 'Waiting with curl and jq'), more);

  test('passes for the version that the curl change made, once the node has confirmed', async () => {
    const change = await shell(await docsExample('api/http.md', 'Changing a zone')).finished;
    const { version, change_id } = JSON.parse(change.output);
    const waiting = await loop({ CHANGE_ID: change_id });
    await confirm(zone.nodes[0], zone.id, version);
    expect(await waiting.finished).toEqual({ code: 0, output: '' });
  });

  test('fails on a node behind, an empty fleet, an error answer and no answer', async () => {
    const body = { name: 'unserved.example' };
    const unserved = await stack.client.call('createZone', { params: { org: stack.org }, body });
    await zone.change();
    const { change_id } = await stack.client.call('getPropagation', zone);
    const cases = [
      [{}, '"pending":1'],
      [{ ZONE: body.name, CHANGE_ID: unserved.change_id }, '"no_nodes"'],
      [{ TIDEMARK_TOKEN: 'wrong' }, '401'],
      [{ TIDEMARK_URL: `http://127.0.0.1:${await freePort()}` }, 'curl: (7)', 7],
    ];
    const runs = await Promise.all(
      cases.map(([more]) => loop({ CHANGE_ID: change_id, TIMEOUT: 0, ...more })),
    );
    expect(await Promise.all(runs.map((run) => run.finished))).toEqual(
      cases.map(([, clue, code = 1]) => ({ code, output: expect.stringContaining(clue) })),
    );
  });

  test('fails for a change that was rejected and then overwritten', async () => {
    const setOrigin = (origin: string) =>
      stack.client.call('updateZone', { ...zone, body: { settings: { origin } } });
    await confirm(zone.nodes[0], zone.id, await latestVersion());
    const bad = await setOrigin('https://bad.example');
    await reject(zone.nodes[0], zone.id, bad.version, 'No');
    await confirm(zone.nodes[0], zone.id, (await setOrigin('https://good.example')).version);
    const waiting = await loop({ CHANGE_ID: bad.change_id });
    expect(await waiting.finished).toEqual({
      code: 1,
      output: expect.stringContaining('"overwritten_by":{'),
    });
  });

  test('fails for a zone that was deleted and made again', async () => {
    const creation = { params: { org: stack.org }, body: { name: 'again.example' } };
    const first = await stack.client.call('createZone', creation);
    await stack.client.call('deleteZone', { params: { org: stack.org, zone: first.zone_id } });
    await stack.client.call('createZone', creation);
    const waiting = await loop({ ZONE: first.zone, CHANGE_ID: first.change_id });
    expect(await waiting.finished).toEqual({
      code: 1,
      output: expect.stringContaining('"change_lost":true'),
    });
  });
});

test('the pipeline step fails on a rejection, and passes on a confirmation', async () => {
  const { run } = parseYaml(
    await docsExample('api/http.md', 'In a pipeline'),
  ).jobs.publish.steps.at(-1);
  await writeFile(join(project, 'example.com.zone'), 'www 300 IN A 192.0.2.7\n');
  const version = (await latestVersion()) + 1;
  const commit = { GITHUB_SHA: 'abc123', npm_config_offline: 'true', npm_config_cache: project };

  const rejected = shell(run, commit);
  await reject(zone.nodes[0], zone.id, version, 'bad zone');
  expect(await rejected.finished).toEqual({ code: 4, output: expect.stringContaining('bad zone') });
  await confirm(zone.nodes[0], zone.id, version);
  expect(await shell(run, commit).finished).toMatchObject({ code: 0 });
});

test('the TypeScript examples compile strictly outside the checkout, and run', async () => {
  const sources = {
    'client.ts': await docsExample('api/http.md', 'The typed client'),
    'events.ts': await docsExample('api/events.md', 'Subscribing'),
    // Declarations that had decayed to `any` would accept these.
    'mistakes.ts': `
      import type { Propagation, TidemarkClient } from 'tidemark/client';
      import type { StatusEvent } from 'tidemark/events';
      export async function mistakes(client: TidemarkClient, answer: Propagation, event: StatusEvent) {
        // @ts-expect-error
        await client.call('getZone', { params: { org: 'acme' } });
        // @ts-expect-error
        (await client.call('whoami')).role satisfies number;
        // @ts-expect-error
        answer.nodes[0].status === 'green';
        // @ts-expect-error
        event.kind === 'node' && event.zone_id;
      }`,
  };
  for (const [name, text] of Object.entries(sources)) await writeFile(join(project, name), text);
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const flags = ['--strict', '--module', 'nodenext', '--types', 'node'];
  const compiled = await node(tsc, ...flags, ...Object.keys(sources)).finished;
  expect(compiled).toEqual({ code: 0, output: '' });

  const version = (await latestVersion()) + 1;
  const [client, subscriber] = [node('client.js'), node('events.js')];
  const terminal = shell(`exec ${await docsExample('api/events.md', 'In a terminal')}`);
  await confirm(zone.nodes[0], zone.id, version);
  expect(await client.finished).toEqual({
    code: 0,
    output: `Version ${version} is on every node.\n`,
  });
  await eventually(() => {
    expect(subscriber.output()).toContain(`${zone.id} is at version ${version}`);
    expect(terminal.output()).toContain(`"zone_id":"${zone.id}","version":${version}`);
  });
});

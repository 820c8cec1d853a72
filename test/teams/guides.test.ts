import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { environmentFor, findPrograms } from '@tidemark/embedded';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createConsumerProject, docsExample } from '../interfaces/docs.ts';
import { startInTest } from '../interfaces/programs.ts';
import { TrialNode } from '../rollouts/trial-node.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { startReceiver } from './receiver.ts';

let stack: Stack;
let project: string;
let env: Record<string, string>;
const nodes: Record<string, TrialNode> = {};

beforeAll(async () => {
  const { jq } = await findPrograms(['jq']);
  project = await createConsumerProject();
  stack = await startStack({ env: { TIDEMARK_WEBHOOK_ALLOW: '127.0.0.1' } });
  const folders = [
    dirname(process.execPath),
    process.env.PATH,
    join(project, 'node_modules/.bin'),
    dirname(jq.path),
  ];
  env = { ...stack.ctlEnv, ...environmentFor(jq), PATH: folders.join(delimiter) };
  for (const pool of ['eu', 'us', 'ap']) {
    const issued = await stack.operator.call('createNode', { body: { name: `${pool}-1`, pool } });
    nodes[pool] = new TrialNode(stack, issued).start();
  }
  await stack.operator.call('createOrg', { body: { name: 'globex' } });
  const records = [{ name: 'www', type: 'A', content: ['192.0.2.1'] }];
  for (const [org, name, pool] of [
    ['acme', 'example.com', 'eu'],
    ['acme', 'west.example', 'us'],
    ['globex', 'shop.example', 'eu'],
  ]) {
    await stack.operator.call('createZone', {
      params: { org },
      body: { name, pools: [pool], records },
    });
  }
});

afterAll(async () => {
  await Promise.all(Object.values(nodes).map((node) => node.stop()));
  await stack?.stop();
  await rm(project, { recursive: true, force: true });
});

const asOperator = () => ({ TIDEMARK_TOKEN: stack.operatorToken });
const shell = (script: string, more = {}) =>
  startInTest('sh', ['-ec', script], { ...env, ...more }, project).finished;
const ctl = (words: string, more = {}) => shell(`tidemark ctl ${words}`, more);
const inProject = (path: string) => join(project, path);
const served = (pool: string) => [...nodes[pool].served.values()].map(({ name }) => name).sort();

async function follow(page: string, heading: string, more = {}) {
  const { code, output } = await shell(await docsExample(page, heading), more);
  expect(code, output).toBe(0);
  return output;
}

test('narrow tokens, and the audit log of them', async () => {
  const listed = await follow('operating/organisations.md', 'Narrow tokens', asOperator());
  expect(listed).toMatch(
    /write +acme +_acme-challenge\*\/TXT in example.com +- +operator +- +certbot/,
  );
  const TIDEMARK_TOKEN = (await readFile(inProject('certbot.token'), 'utf8')).trim();
  expect(await ctl('zones delete example.com --yes', { TIDEMARK_TOKEN })).toEqual({
    code: 1,
    output: expect.stringContaining('This token is limited to _acme-challenge*/TXT'),
  });

  const audit = await follow('operating/organisations.md', 'The audit log', asOperator());
  expect(audit).toMatch(/operator +node.created +- +eu-1 +pool eu/);
  expect(audit.split('TIME').at(-1).trim().split('\n')).toEqual([
    expect.anything(),
    expect.stringMatching(/token.created +acme +certbot .*zones example.com; records/),
  ]);
});

test('adding a region, whose verdict on a second run covers the first', async () => {
  const output = await follow('operating/organisations.md', 'Adding a region', asOperator());
  expect(output).toMatch(/^eu +1 +2$/m);
  expect(output).toContain('Add pool ap to 2 zones of 2 organisations: example.com, shop.example');
  expect(output.match(/Propagated: 2 of 2 zones/g)).toHaveLength(2);
  expect(nodes.ap.received.map(({ name }) => name)).toContain('shop.example');
  expect(served('ap')).toEqual([]);

  await ctl('pools add ap --like eu --yes --wait');
  expect(served('ap')).toEqual(['example.com']);
  await nodes.ap.stop();
  await ctl('pools remove ap --yes');
  await ctl('zones set example.com waf_level=low --yes');
  const again = await ctl('pools remove ap --yes --wait=1s');
  expect(again).toEqual({
    code: 4,
    output: expect.stringMatching(/0 changed, 1 unchanged.*ap-1 \(retiring\)/s),
  });

  // A drained node is left out of any verdict, and is no reason to take a zone off the others.
  await stack.operator.call('drainNode', { params: { node: 'ap-1' }, body: { for: '1h' } });
  const added = await ctl('pools add ap --like us --yes --wait=1s');
  expect(added).toEqual({
    code: 4,
    output: expect.stringContaining('every node in ap is drained'),
  });
  const last = await ctl('pools remove us --yes');
  expect(last).toEqual({
    code: 1,
    output: expect.stringContaining('west.example: No node would serve it'),
  });
  await ctl('zones set west.example pools-=ap --yes');
  await stack.operator.call('resumeNode', { params: { node: 'ap-1' } });
  nodes.ap.start();
});

test('what an organisation may do', async () => {
  const output = await follow(
    'operating/organisations.md',
    'What an organisation may do',
    asOperator(),
  );
  expect(output).toMatch(/eu,us\nMay +change its zones.*suspended.*any\nMay +create and change/s);
});

test('across customers', async () => {
  nodes.eu.refuses = ({ name }) => (name === 'shop.example' ? 'bad zone' : null);
  const inAcme = { ...asOperator(), TIDEMARK_ORG: 'acme' };
  const change = 'zones set shop.example waf_level=high --yes --wait --fail-fast';
  expect(await ctl(change, inAcme)).toEqual({
    code: 1,
    output: expect.stringContaining('Add --org globex'),
  });
  expect((await ctl(change, asOperator())).code).toBe(4);
  expect(await ctl('zones show shop.example', inAcme)).toEqual({
    code: 0,
    output: expect.stringContaining('belongs to globex, not to acme'),
  });

  const [, all, stuck] = (
    await follow('operating/organisations.md', 'Across customers', asOperator())
  ).split(/^ZONE/m);
  expect(all.match(/^\S+ +\S+/gm).map((row) => row.split(/ +/).join())).toEqual([
    'example.com,acme',
    'shop.example,globex',
    'west.example,acme',
  ]);
  expect(stuck).toMatch(
    /^.*\nshop.example +globex .* eu-1 \(rejected version \d+: bad zone\)\nDesired/,
  );
  expect((await ctl('zones show shop.example --org acme', asOperator())).code).toBe(1);
  expect((await ctl('zones list --stuck')).output).toBe('No zone is stuck.\n');
});

test('webhooks', async () => {
  const [receiver, slack] = [await startReceiver(), await startReceiver()];
  const output = await follow('api/webhooks.md', 'Setting one up', {
    RECEIVER: receiver.url,
    SLACK_URL: slack.url,
  });
  expect(output).toMatch(/Delivered: .* answered 204.*webhook.test +delivered +1 +204/s);
  expect(output).not.toContain('secret-path');
  expect(receiver.typesAbout('A test')).toEqual(['webhook.test']);
  expect(await readFile(inProject('webhook.secret'), 'utf8')).toMatch(/^whsec_\S+\n$/);
});

test('zones in git', async () => {
  await follow('zones/zones-in-git.md', 'Starting');
  const drift = 'zones import --dir zones --dry-run --exit-code';
  expect(await ctl(drift)).toEqual({
    code: 0,
    output: expect.stringContaining('0 changed, 2 unchanged'),
  });

  const [zoneFile, settingsFile] = [
    inProject('zones/example.com.zone'),
    inProject('zones/example.com.yaml'),
  ];
  const edited = `${await readFile(zoneFile, 'utf8')}mail 60 A 192.0.2.25 ; kept\n`;
  await writeFile(zoneFile, edited);
  await writeFile(settingsFile, await docsExample('zones/zones-in-git.md', 'The settings file'));
  const found = await ctl(drift);
  expect(found.code).toBe(3);
  expect(found.output).toMatch(
    /~ waf_level: low → high\n.*~ pools: eu → eu,us\n +\+ mail 60 A 192.0.2.25/s,
  );

  await follow('zones/zones-in-git.md', 'In a pipeline', { COMMIT: 'abc123' });
  expect(served('us')).toEqual(['example.com', 'west.example']);
  expect((await ctl('zones export --dir zones')).output).toContain('wrote 0 files');
  expect(await readFile(zoneFile, 'utf8')).toBe(edited);

  await follow('zones/zones-in-git.md', 'Guarding one change');
  for (const change of [
    'zones delete example.com',
    'zones set example.com waf_level=off --rollout',
  ]) {
    expect((await ctl(`${change} --if-version 1 --yes`)).code).toBe(3);
  }
});

test('an import says that --pools left an existing zone as it was, and keeps a zone with bad settings out', async () => {
  await mkdir(inProject('more'));
  await writeFile(inProject('more/README.md'), '# Our zones\n');
  await writeFile(inProject('more/west.example.zone'), 'www 300 A 192.0.2.1\n');
  const { output } = await ctl('zones import --dir more --pools us,ap --yes --wait');
  expect(output).toMatch(/Propagated: 1 of 1 zone\.\n.*Warning: .* are not ap,us: west.example\./s);

  await writeFile(inProject('more/west.example.zone'), 'www 300 A 192.0.2.2\n');
  await writeFile(inProject('more/west.example.yaml'), 'waf_levle: high\n');
  const refused = await ctl('zones import --dir more --yes');
  expect(refused).toEqual({
    code: 1,
    output: expect.stringMatching(/waf_levle: is not a known field.*0 changed/s),
  });
});

import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { useFleet } from '../outside/scene.ts';
import { TrialNode } from '../rollouts/trial-node.ts';

const { stack, ctl, ctlAsOperator } = useFleet();

async function startNode(pool: string) {
  const node = new TrialNode(
    stack(),
    await stack().operator.call('createNode', { body: { name: pool, pool } }),
  );
  onTestFinished(() => node.stop());
  return node.start();
}

function folderWith(files: Record<string, string>) {
  const folder = temporaryFolder();
  const write = (more: Record<string, string>) => {
    for (const [file, text] of Object.entries(more)) writeFileSync(join(folder, file), text);
  };
  write(files);
  return { folder, write };
}

test('backups are no zones, and ignored records are left to their automation', async () => {
  await startNode('git');
  const records = 'www 60 A 192.0.2.1\n';
  const { folder, write } = folderWith({
    'git.example.zone': records,
    'git.example.zone.bak': records,
    'git.example.zone~': records,
    'git.example.yaml': 'pools: git\nignore: _acme-challenge*/TXT\n',
  });
  expect((await ctl('zones import --yes --dir', folder)).output).toMatch(
    /1 new, 0 changed, 0 unchanged, 0 failed.*backup: git.example.zone.bak/s,
  );
  await ctl('records set git.example _acme-challenge.www/TXT content=proof --yes');
  expect((await ctl('zones export git.example --dir', folder)).output).toContain('wrote 0 files');

  write({ 'git.example.zone': 'www 60 A 192.0.2.2\n' });
  await ctl('zones import --yes --dir', folder);
  write({ 'git.example.zone': 'www 60 A 192.0.2.2\nwww 60 AAAA ::1\n' });
  await ctl('zones import --yes --rollout=1 --bake 0s --wait --dir', folder);
  expect((await ctl('records list git.example')).stdout).toMatch(/proof.*192.0.2.2.*::1/s);

  write({ 'git.example.zone.new': records });
  expect((await ctl('zones import --yes --dir', folder)).output).toContain(
    'git.example.zone.new: Its zone is unknown',
  );
});

test('with rollouts required, each changed zone gets one, and there is one verdict', async () => {
  const node = await startNode('staged');
  const settings = (level: string) => `pools: staged\nwaf_level: ${level}\n`;
  const { folder, write } = folderWith({});
  for (const name of ['a', 'b', 'c']) {
    write({
      [`${name}.example.zone`]: 'www 60 A 192.0.2.1\n',
      [`${name}.example.yaml`]: settings('low'),
    });
  }
  await ctl('zones import --yes --wait --dir', folder);
  for (const name of ['a', 'b']) await ctl(`rollouts policy ${name}.example --require`);
  write({ 'a.example.yaml': settings('high'), 'b.example.yaml': settings('high') });
  expect((await ctl('zones import --yes --dir', folder)).output).toContain('Use --rollout');

  const rollOut = () => ctl('zones import --yes --rollout=1 --bake 0s --wait --dir', folder);
  node.refuses = ({ name, settings }) =>
    name === 'b.example' && settings.waf_level === 'high' ? 'no' : null;
  expect(await rollOut()).toMatchObject({
    code: 5,
    output: expect.stringMatching(
      /2 rolling out, 1 unchanged.*Not completed: 1 of 2 rollouts.*b.example/s,
    ),
  });
  node.refuses = () => null;
  expect(await rollOut()).toMatchObject({
    code: 0,
    output: expect.stringMatching(/1 rolling out, 2 unchanged.*Propagated: 3 of 3 zones/s),
  });
});

test('a folder with a subfolder for each organisation is exported and imported whole', async () => {
  await startNode('all');
  await stack().operator.call('createOrg', { body: { name: 'rival' } });
  const body = { name: 'rival.example', pools: ['all'] };
  await stack().operator.call('createZone', { params: { org: 'rival' }, body });
  const folder = temporaryFolder();
  await ctlAsOperator('zones export --all-orgs --dir', folder);
  const run = () => ctlAsOperator('zones import --all-orgs --yes --dir', folder);
  expect((await run()).output).toMatch(/^Zones: 0 new, 0 changed, \d unchanged, 0 failed.\n$/);

  const file = join(folder, 'rival', 'rival.example.zone');
  writeFileSync(file, `${readFileSync(file, 'utf8')}www 60 A 192.0.2.1\n`);
  copyFileSync(file, join(folder, 'acme', 'rival.example.zone'));
  expect(await run()).toMatchObject({
    code: 1,
    output: expect.stringMatching(/1 changed.*1 failed.*acme\/rival.example.zone/s),
  });
  expect((await ctl('zones import --all-orgs --yes --dir', folder)).code).not.toBe(0);
});

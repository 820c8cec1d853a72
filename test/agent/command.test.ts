import { existsSync, readFileSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runAgentCommand, spawnAgent, writeConfig } from './agent-process.ts';
import { folderNode } from './folder-node.ts';
import { edited, zone } from './scripted-gateway.ts';

const a = zone('a.example');

test('commands get the zone as values, and never the token', async () => {
  const { gateway, root, dir } = await folderNode();
  const seen = join(root, 'seen');
  const check = `{ env; echo "args: $1|$2"; } > '${seen}'`;
  spawnAgent(['--dir', dir, '--check', check], {
    TIDEMARK_URL: gateway.url,
    TIDEMARK_TOKEN: 's3cret',
  });
  await gateway.confirmed([a]);

  const lines = readFileSync(seen, 'utf8');
  expect(lines).toMatch(/^args: \/.*\/a\.example\.json\|a\.example$/m);
  expect(lines).toContain('TIDEMARK_VERSION=1\n');
  expect(lines).not.toContain('s3cret');
});

test('status exits 0 only while the agent is alive and serving', async () => {
  const node = await folderNode();
  const reload = node.switchable('reload');
  reload.off();
  const settings = { url: node.gateway.url, token: 't', dir: node.dir, reload: reload.command };
  const config = ['--config', writeConfig(node.root, settings)];
  const agent = spawnAgent(config);
  await node.gateway.next((poll) => poll.error);
  const failing = { code: 1, output: expect.stringContaining('reload is off') };
  expect(await runAgentCommand(['status', ...config])).toEqual(failing);

  reload.on();
  await node.gateway.confirmed([a]);
  const serving = { code: 0, output: 'Serving. Zones: 1, refused: 0.\n' };
  expect(await runAgentCommand(['status', ...config])).toEqual(serving);

  await agent.end('SIGKILL');
  const dead = { code: 1, output: expect.stringContaining('no agent is running') };
  expect(await runAgentCommand(['status', ...config])).toEqual(dead);
});

test('a missing setting is wrong usage', async () => {
  const { dir, gateway } = await folderNode();
  const { code, output } = await runAgentCommand(['--dir', dir, '--url', gateway.url]);
  expect([code, output]).toEqual([2, expect.stringContaining('a token is needed')]);
});

test('kill -9 at any stage of an apply leads to no false claim and no stray file', async () => {
  const node = await folderNode();
  const { gateway, root, dir, state } = node;
  const trap = join(root, 'trap');
  const dieIn = (stage: string) =>
    `if grep -qs ${stage} '${trap}' && rm '${trap}'; then kill -9 $PPID; fi`;
  const commands = { check: dieIn('check'), reload: dieIn('reload'), verify: dieIn('verify') };
  const config = [
    '--config',
    writeConfig(root, { url: gateway.url, token: 't', dir, state, ...commands }),
  ];
  let zones = Array.from({ length: 30 }, (_, index) => zone(`zone-${index}.example`));
  let agent = spawnAgent(config);
  await gateway.confirmed(zones);

  for (const stage of ['check', dir, 'reload', 'verify', join(state, 'zones')]) {
    const isFolder = existsSync(stage);
    const watcher = isFolder ? watch(stage, () => agent.end('SIGKILL')) : null;
    if (!isFolder) writeFileSync(trap, stage);
    const configurations = new Map([[gateway.cursor as string, zones]]);
    const changed = [...zones.slice(1).map((body) => edited(body, stage)), zone('new.example')];
    configurations.set(gateway.publish(changed), changed);
    await agent.exited;
    watcher?.close();

    // With the control plane away, whatever it claims must be just what is on disk.
    gateway.intercept = () => ({ status: 503, body: {} });
    const { boot_id } = gateway.polls.at(-1) ?? {};
    agent = spawnAgent(config);
    const { applied } = await gateway.next((poll) => poll.boot_id !== boot_id && poll.seq === 2);
    const onDisk = () => node.files().map((file) => node.served(file.replace(/\.json$/, '')));
    expect(onDisk().length).toBeGreaterThanOrEqual(zones.length - 1);
    if (applied) expect(new Set(onDisk())).toEqual(new Set(configurations.get(applied)));

    // Back to the versions it had, which an agent that trusted its old state would skip.
    gateway.intercept = () => null;
    zones = zones.map((body) => ({ ...body }));
    await gateway.confirmed(zones);
    expect(new Set(onDisk())).toEqual(new Set(zones));
  }
});

test('switching to the zone-file format replaces the JSON files', async () => {
  const node = await folderNode();
  const first = node.start();
  await node.gateway.confirmed([a]);
  await first.stop();

  node.start({ format: 'zone', nameservers: 'ns.example.net' });
  await node.gateway.confirmed([a]);
  expect(node.files()).toEqual(['a.example.zone']);
  const path = join(node.dir, 'a.example.zone');
  expect(readFileSync(path, 'utf8')).toMatch(
    /\tSOA\tns\.example\.net\. .*\n.*\tNS\tns\.example\.net\.\nwww\.a\.example\.\t300\tIN\tA\t192\.0\.2\.1\n$/,
  );
});

import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { folderNode, REFUSE_BAD_FILE, REFUSE_BAD_FOLDER } from './folder-node.ts';
import { edited, zone } from './scripted-gateway.ts';

const [a, b] = [zone('a.example'), zone('b.example')];

/** Logs how many files the folder holds at each reload. */
function fileCounter(root: string) {
  const log = join(root, 'counts');
  return {
    command: `ls "$TIDEMARK_DIR" | wc -l >> '${log}'`,
    counts: () => readFileSync(log, 'utf8').trim().split(/\s+/).map(Number),
  };
}

describe('an edge whose state was lost', () => {
  async function withLostState() {
    const node = await folderNode();
    const first = node.start();
    await node.gateway.confirmed([a, b]);
    await first.stop();
    rmSync(node.state, { recursive: true });
    return { node, counter: fileCounter(node.root) };
  }

  test.each([
    ['reload', (count: string) => ({ reload: `${count}; ${REFUSE_BAD_FOLDER}` })],
    ['verify', (count: string) => ({ reload: count, verify: REFUSE_BAD_FILE })],
  ])('keeps the file that it found for a zone that fails the %s', async (_stage, commands) => {
    const { node, counter } = await withLostState();
    const next = edited(b, 'fine');
    node.start(commands(counter.command));
    const { rejected } = await node.gateway.confirmed([edited(a, 'BAD'), next]);
    expect(rejected).toMatchObject([{ zone_id: a.zone_id, serving_version: null }]);
    await eventually(() => expect(node.served(a.name)).toEqual(a));
    expect(node.served(b.name)).toEqual(next);
    expect(new Set(counter.counts())).toEqual(new Set([2]));

    expect((await node.gateway.confirmed([next])).rejected).toEqual([]);
    expect(node.files()).toEqual(['b.example.json']);
  });

  test('is not emptied by a reload that always fails, also after a restart', async () => {
    const { node, counter } = await withLostState();
    const cursor = node.gateway.publish([edited(a, 'new'), b]);
    for (let starts = 0; starts < 2; starts += 1) {
      const agent = node.start({ reload: `${counter.command}; exit 1` });
      await node.gateway.next((poll) => poll.error && poll.after === cursor);
      const reloads = counter.counts().length;
      await eventually(() => expect(counter.counts().length).toBeGreaterThan(reloads + 2));
      await agent.stop();
    }
    expect(new Set(counter.counts())).toEqual(new Set([2]));
  });
});

test('a bad file left by an interrupted apply is taken back with the control plane away', async () => {
  const node = await folderNode();
  const hanging = join(node.root, 'hanging');
  const hang = `if grep -rq BAD "$TIDEMARK_DIR"; then touch '${hanging}'; sleep 600; fi`;
  const first = node.start({ reload: hang });
  await node.gateway.confirmed([a]);
  node.gateway.publish([edited(a, 'BAD'), edited(b, 'BAD')]);
  await eventually(() => expect(existsSync(hanging)).toBe(true));
  await first.stop();

  const loaded = join(node.root, 'loaded');
  node.gateway.intercept = () => ({ status: 503, body: {} });
  node.start({ reload: `${REFUSE_BAD_FOLDER}; touch '${loaded}'` });
  await eventually(() => expect(existsSync(loaded)).toBe(true));
  expect([node.files(), node.served(a.name)]).toEqual([['a.example.json'], a]);
});

test('a start does not wait for the check of a refused zone', async () => {
  const node = await folderNode();
  const first = node.start({ check: REFUSE_BAD_FILE });
  await node.gateway.confirmed([a, edited(b, 'BAD')]);
  await first.stop();

  const reload = node.switchable('reload');
  node.start({ check: 'sleep 600', reload: reload.command, command_timeout: '10m' });
  await eventually(() => expect(reload.runs()).toBe(1));
  expect(node.files()).toEqual(['a.example.json']);
});

test('many deleted files are all put back before the server reloads', async () => {
  const node = await folderNode();
  const counter = fileCounter(node.root);
  const zones = Array.from({ length: 260 }, (_, index) => zone(`zone-${index}.example`));
  node.start({ reload: counter.command, audit_interval: '50ms' });
  await node.gateway.confirmed(zones);
  const reloads = counter.counts().length;

  for (const file of node.files().slice(1)) rmSync(join(node.dir, file));
  writeFileSync(join(node.dir, 'zone-0.example.json'), 'by hand');
  await eventually(() => expect(counter.counts().length).toBeGreaterThan(reloads));
  expect(counter.counts()[reloads]).toBe(zones.length);
});

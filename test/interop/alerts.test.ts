import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { findPrograms } from '@tidemark/embedded';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { addZone, setScene } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';

const FOLDER = fileURLToPath(new URL('../../infra/alerts/', import.meta.url));
let stack: Stack;

beforeAll(async () => {
  stack = await startStack({ env: { TIDEMARK_LAGGING_AFTER: '200ms' } });
});
afterAll(() => stack.stop());

const scrape = async () => (await fetch(`${stack.url}/metrics`)).text();
const namesIn = (text: string, pattern: RegExp) => new Set(text.match(pattern));

test.each([
  ['check', 'rules.yaml'],
  ['test', 'rules.test.yaml'],
])('promtool %s rules %s', async (verb, file) => {
  const { promtool } = await findPrograms(['promtool']);
  const options = { cwd: FOLDER, env: promtool.env, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync(promtool.path, [verb, 'rules', file], options);
  expect(status, stdout + stderr).toBe(0);
});

test("the metrics tell a sick node from a tenant's bad zone", async () => {
  const { nodes, zone: bad, pool } = await setScene(stack, 2);
  const good = await addZone(stack, `good.${bad.name}`, [pool]);
  const rejecting = (...zones: { id: string }[]) => ({
    rejected: zones.map(({ id }) => ({
      zone_id: id,
      version: 1,
      serving_version: null,
      reason: 'no',
    })),
  });
  const findings = async () =>
    (await scrape()).match(/^tidemark_(node_problem|rejected_zones).*/gm);

  for (const node of nodes) await node.sync(rejecting(bad));
  await eventually(async () => expect(await findings()).toEqual(['tidemark_rejected_zones 1']));

  await nodes[0].poll(rejecting(bad, good));
  await eventually(async () =>
    expect(await findings()).toEqual([
      `tidemark_node_problem{node="${nodes[0].name}",pool="${pool}",problem="rejecting"} 1`,
      'tidemark_rejected_zones 1',
    ]),
  );
});

test('every metric and label that the rules use is exported, for 20 nodes at most', async () => {
  for (let number = 0; number < 22; number++) await ScriptedNode.create(stack, `silent-${number}`);
  const { node, zone } = await setScene(stack);
  await zone.change();
  for (const boot_id of ['a', 'b', 'a']) await node.poll({ boot_id, error: 'disk full' });
  await stack.request('POST', '/v1/edge/poll', { token: 'unknown' });

  const rules = readFileSync(`${FOLDER}rules.yaml`, 'utf8');
  const used = namesIn(rules, /tidemark_\w+|(problem|status)="\w+"/g);
  expect(used.size).toBeGreaterThan(10);
  await eventually(async () => {
    const exported = namesIn(await scrape(), /^tidemark_\w+|\w+="\w+"/gm);
    expect([...used].filter((name) => !exported.has(name))).toEqual([]);
  });
  const metrics = await scrape();
  expect(metrics.match(/problem="offline"/g)).toHaveLength(20);
  expect(metrics).not.toMatch(new RegExp(`${zone.id}|${zone.name}`));
});

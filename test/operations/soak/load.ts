import { setTimeout as sleep } from 'node:timers/promises';
import { addZone } from '../../support/scene.ts';
import { ScriptedNode } from '../../support/scripted-node.ts';
import type { Stack } from '../../support/stack.ts';

const NODES = 10;
const ZONES = 20;
const WRITERS = 4;
const WRITE_GAP_MS = 100;
const CHURN_GAP_MS = 1000;

/** Changes, held polls, waits, streams, and zones and nodes that come and go, until `signal`. */
export async function applyLoad(stack: Stack, signal: AbortSignal) {
  const done = { changes: 0, polls: 0, waits: 0, streams: 0, churns: 0 };
  const nodes: ScriptedNode[] = [];
  const zones: Awaited<ReturnType<typeof addZone>>[] = [];
  while (nodes.length < NODES) nodes.push(await ScriptedNode.create(stack, `n${nodes.length}`));
  while (zones.length < ZONES)
    zones.push(await addZone(stack, `z${zones.length}.test`, ['default']));

  async function repeat(kind: keyof typeof done, gapMs: number, step: (turn: number) => unknown) {
    while (!signal.aborted) await Promise.all([step(done[kind]++), sleep(gapMs)]);
  }

  // With no Idempotency-Key: those are kept for a day, a bound that no short run reaches.
  async function change(turn: number) {
    const body = { content: [`change ${turn} `.padEnd(4000, 'x')] };
    const path = `${zones[turn % ZONES].path}/records/@/TXT`;
    const answer = await stack.request('PUT', path, { body });
    if (answer.status !== 200) throw new Error(`A change failed: ${answer.body.detail}`);
  }

  async function watchBriefly(turn: number) {
    const zone = zones[turn % ZONES].id;
    for await (const _snapshot of stack.client.watchPropagation({ org: stack.org, zone })) break;
  }

  async function churn(turn: number) {
    const node = await ScriptedNode.create(stack, `passing-${turn}`);
    const zone = await addZone(stack, `passing-${turn}.test`, ['default']);
    await node.sync();
    await zone.delete();
    await stack.operator.call('revokeNode', { params: { node: node.id } });
    await stack.operator.call('deleteNode', { params: { node: node.id } });
  }

  await Promise.all([
    ...nodes.map((node) => repeat('polls', 100, () => node.fetch({ wait: 1 }))),
    ...Array.from({ length: WRITERS }, () => repeat('changes', WRITE_GAP_MS, change)),
    repeat('waits', 100, (turn) => zones[turn % ZONES].propagation('wait=2')),
    repeat('streams', 100, watchBriefly),
    repeat('churns', CHURN_GAP_MS, churn),
  ]);
  return done;
}

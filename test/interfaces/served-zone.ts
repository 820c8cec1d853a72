import { expect } from 'vitest';
import { eventually } from '../support/processes.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import type { Stack } from '../support/stack.ts';

/** A zone at version 1 in a pool of its own, whose nodes have all confirmed it. */
export async function createServedZone(stack: Stack, zone: string, nodeNames: string[]) {
  const pool = zone.replaceAll('.', '-');
  const nodes = await Promise.all(nodeNames.map((name) => ScriptedNode.create(stack, name, pool)));
  const params = { org: stack.org, zone };
  const body = { name: zone, pools: [pool] };
  const { zone_id: id } = await stack.client.call('createZone', { params, body });
  await Promise.all(nodes.map((node) => confirm(node, id, 1)));
  let changes = 0;

  async function change(reason?: string) {
    const settings = { origin: `https://origin-${++changes}.example.net` };
    return (await stack.client.call('updateZone', { params, body: { settings, reason } })).version;
  }
  return { id, name: zone, params, nodes, change };
}

/** Polls until the gateway has heard of the version, then reports it as applied. */
export async function confirm(node: ScriptedNode, zoneId: string, version: number, report = {}) {
  await eventually(async () => {
    await node.fetch();
    expect(node.zones.get(zoneId)?.version).toBe(version);
  });
  expect((await node.poll(report)).status).toBe(200);
}

export function reject(node: ScriptedNode, zoneId: string, version: number, reason: string) {
  const rejected = [{ zone_id: zoneId, version, serving_version: version - 1, reason }];
  return confirm(node, zoneId, version, { rejected });
}

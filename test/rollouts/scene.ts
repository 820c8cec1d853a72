import type { Rollout } from '@tidemark/contracts';
import { expect, onTestFinished } from 'vitest';
import { eventually } from '../support/processes.ts';
import { addZone } from '../support/scene.ts';
import type { Stack } from '../support/stack.ts';
import { BETTER, GOOD, TrialNode } from './trial-node.ts';

export const TO_BETTER = { settings: { origin: BETTER } };

let sceneCount = 0;

/** A proxied zone of its own at version 2, on pools of its own with so many polling nodes each. */
export async function rolloutScene(stack: Stack, ...poolSizes: number[]) {
  const { client, operator, org } = stack;
  const prefix = `scene-${++sceneCount}`;
  const pools = poolSizes.map((_size, place) => `${prefix}-${'abc'[place]}`);
  const nodes: TrialNode[] = [];

  async function addNode(pool = pools[0]) {
    const body = { name: `${pool}-${nodes.length + 1}`, pool };
    const node = new TrialNode(stack, await operator.call('createNode', { body }));
    onTestFinished(() => node.stop());
    nodes.push(node);
    return node;
  }

  for (const [place, size] of poolSizes.entries()) {
    for (let count = 0; count < size; count++) (await addNode(pools[place])).start();
  }
  const zone = await addZone(stack, `${prefix}.test`, pools);
  const params = { org, zone: zone.id };

  async function settle() {
    expect((await zone.propagation('wait=60')).propagated).toBe(true);
  }
  const set = (body: object) => client.call('changeZone', { params, body });
  await set({ settings: { origin: GOOD } });
  await settle();

  const read = ({ id }: { id: string }) =>
    client.call('getRollout', { params: { ...params, rollout: id } });
  return {
    zone,
    params,
    pools,
    nodes,
    addNode,
    set,
    settle,
    read,
    start: (body: object = TO_BETTER) =>
      client.call('startRollout', { params, body: { bake: 0, ...body } }),
    act: (action: 'pause' | 'resume' | 'promote' | 'abort', { id }: { id: string }) =>
      client.call(`${action}Rollout`, { params: { ...params, rollout: id } }),
    until: (rollout: { id: string }, fields: object) =>
      eventually(async (): Promise<Rollout> => {
        const now = await read(rollout);
        expect(now).toMatchObject(fields);
        return now;
      }),
    holders: ({ id }: { id: string }) => nodes.filter((node) => node.everHadTrial(id)),
    origins: () => nodes.map((node) => node.originOf(zone.id)),
    markCanary: (node: TrialNode) =>
      operator.call('moveNode', { params: { node: node.id }, body: { canary: true } }),
  };
}

import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Stack, startStack } from '../support/stack.ts';
import { rolloutScene, TO_BETTER } from './scene.ts';
import { CAPABILITIES } from './trial-node.ts';

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

/** A node with the trial and one that joined later and has no role, which both poll from one cursor. */
async function startPeers() {
  const scene = await rolloutScene(stack, 2);
  const rollout = await scene.start({ ...TO_BETTER, waves: [1], manual: true });
  await scene.until(rollout, { state: 'paused', wave: 1 });
  const [canary] = scene.holders(rollout);
  const bystander = await scene.addNode();
  for (const node of scene.nodes) await node.stop();

  async function poll({ token }, applied: string | null, capabilities = CAPABILITIES) {
    const body = { applied, capabilities };
    return (await stack.request('POST', '/v1/edge/poll', { token, body })).body;
  }
  const { cursor } = await poll(bystander, null);
  async function trialsSent(order: object[], capabilities?: string[]) {
    const sent = new Map();
    for (const node of order) {
      const { zones } = await poll(node, cursor, capabilities);
      sent.set(
        node,
        zones.map((zone) => zone.rollout?.trial ?? false),
      );
    }
    return { canary: sent.get(canary), bystander: sent.get(bystander) };
  }
  return {
    scene,
    orders: [
      [canary, bystander],
      [bystander, canary],
    ],
    trialsSent,
  };
}

test.for([0, 1])(
  'a change beside a rollout brings the trial to its wave alone, in order %i',
  async (order) => {
    const { scene, orders, trialsSent } = await startPeers();
    await scene.set({ changes: [{ op: 'set', name: 'www', type: 'A', content: ['192.0.2.7'] }] });
    expect(await trialsSent(orders[order])).toEqual({ canary: [true], bystander: [false] });
  },
);

test.for([0, 1])(
  'a node that gains a capability is sent its trial again, in order %i',
  async (order) => {
    const { orders, trialsSent } = await startPeers();
    const gained = [...CAPABILITIES, 'waf_mode'];
    expect(await trialsSent(orders[order], gained)).toEqual({ canary: [true], bystander: [] });
  },
);

import type { CheckResult, TrialReport } from '@tidemark/contracts';
import { expect, onTestFinished } from 'vitest';
import { eventually } from '../support/processes.ts';
import { addZone } from '../support/scene.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import type { Stack } from '../support/stack.ts';

const HOLD_SECONDS = 0.1;
const capabilities = ['rollouts', 'rollout_checks'];

/** A node that keeps polling, takes trials, and reports `result` for each of their checks. */
class TrialNode {
  readonly #node: ScriptedNode;
  readonly name: string;
  result: CheckResult = { status: 200, before: 200 };
  #isPolling = false;
  #loop: Promise<void> | undefined;

  constructor(node: ScriptedNode) {
    this.#node = node;
    this.name = node.name;
  }

  start() {
    this.#isPolling = true;
    this.#loop = this.#poll();
  }

  async stop() {
    this.#isPolling = false;
    await this.#loop;
  }

  async #poll() {
    while (this.#isPolling) {
      await this.#node.fetch({ capabilities, trials: this.#trials(), wait: HOLD_SECONDS });
    }
  }

  #trials(): TrialReport[] {
    return [...this.#node.zones.values()].flatMap(({ rollout }) =>
      rollout?.trial
        ? { rollout_id: rollout.id, checks: rollout.checks.map(() => this.result) }
        : [],
    );
  }
}

/** A zone in a pool of its own, whose nodes take trials. The first of them is a canary. */
export async function setRolloutScene(stack: Stack, pool: string, nodeCount = 2) {
  const { client, operator, org } = stack;
  const nodes: TrialNode[] = [];
  for (let number = 1; number <= nodeCount; number++) {
    const node = new TrialNode(await ScriptedNode.create(stack, `${pool}-${number}`, pool));
    onTestFinished(() => node.stop());
    nodes.push(node);
  }
  const zone = await addZone(stack, `${pool}.test`, [pool]);
  const [canary] = nodes;
  await operator.call('moveNode', { params: { node: canary.name }, body: { canary: true } });
  for (const node of nodes) node.start();
  await eventually(async () => expect((await zone.propagation()).propagated).toBe(true));
  const params = { org, zone: zone.id };
  let started = 0;

  /** By default its first wave bakes for longer than any test takes. */
  async function startRollout(plan = {}) {
    const settings = { origin: `https://new-${++started}.example.net` };
    const body = { settings, waves: ['1', '100%'], bake: '1h', ...plan };
    const { id } = await client.call('startRollout', { params, body });
    const request = { params: { ...params, rollout: id } };
    const read = () => client.call('getRollout', request);
    return {
      id,
      read,
      act: (action: 'pause' | 'promote' | 'abort', reason?: string) =>
        client.call(`${action}Rollout`, { ...request, body: { reason } }),
      reach: (expected: object) =>
        eventually(async () => expect(await read()).toMatchObject(expected)),
    };
  }
  return { zone, params, nodes, canary, startRollout };
}

export function drain(stack: Stack, node: { name: string }, reason?: string) {
  return stack.operator.call('drainNode', {
    params: { node: node.name },
    body: { for: '1h', reason },
  });
}

import type { TidemarkClient } from '@tidemark/client';
import type { Rejection } from '@tidemark/contracts';
import { afterAll, beforeAll, expect } from 'vitest';
import { eventually } from '../support/processes.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { type RunOptions, start } from './run.ts';

export const ORG = 'acme';

/** The real services for one test file, with an organisation and its write token. */
export function useStack() {
  let stack: Stack;
  beforeAll(async () => {
    stack = await startStack();
  });
  afterAll(() => stack?.stop());

  const startAs =
    (token: () => string) =>
    (args: string | string[], options: RunOptions = {}) => {
      const env = { TIDEMARK_URL: stack.url, TIDEMARK_TOKEN: token(), ...options.env };
      return start(typeof args === 'string' ? `ctl ${args}` : ['ctl', ...args], {
        ...options,
        env,
      });
    };

  async function addNode(name: string, pool: string) {
    const node = await ScriptedNode.create(stack, name, pool);
    /** Polls until it has confirmed every change made so far, but for the `rejected` zones. */
    const sync = (rejected: Rejection[] = []) =>
      eventually(async () => {
        await node.fetch({ rejected });
        await node.poll({ rejected });
        const { nodes } = await stack.operator.call('getFleet', { query: { node: name } });
        expect(nodes[0].changes_behind).toBe(0);
      });
    return { sync };
  }

  return {
    ctl: startAs(() => stack.token),
    ctlAsOperator: startAs(() => stack.operatorToken),
    stack: () => stack,
    api: ((...args) => stack.operator.call(...args)) as TidemarkClient['call'],
    addNode,
    addZone: (name: string, pools = ['default'], records = []) =>
      stack.operator.call('createZone', { params: { org: ORG }, body: { name, pools, records } }),
    getZone: (zone: string) => stack.operator.call('getZone', { params: { org: ORG, zone } }),
    setZone: (zone: string, body: object) =>
      stack.operator.call('updateZone', { params: { org: ORG, zone }, body }),
  };
}

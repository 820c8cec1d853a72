import { join } from 'node:path';
import { type RunningAgent, type SettingsInput, startAgent } from '@tidemark/agent';
import { ignoreStatus, type TidemarkClient } from '@tidemark/client';
import type { LocalStack } from '../server/local-stack.ts';

export interface DemoNode {
  name: string;
  pool: string;
}

/** Takes a node of an earlier run out of the fleet, whatever was done to it since. */
export async function removeNode(operator: TidemarkClient, name: string): Promise<void> {
  const params = { node: name };
  const revoked = await operator.call('revokeNode', { params }).catch(ignoreStatus(404));
  if (revoked) await operator.call('deleteNode', { params });
}

/** Adds the node and returns its token. */
export async function enrol({ operator }: LocalStack, { name, pool }: DemoNode): Promise<string> {
  await removeNode(operator, name);
  return (await operator.call('createNode', { body: { name, pool } })).token;
}

/** A real agent in this process, polling over HTTP, until it or the demo is stopped. */
export async function startDemoAgent(
  stack: LocalStack,
  node: DemoNode,
  settings: SettingsInput,
): Promise<RunningAgent> {
  const logger = stack.logger.child({ node: node.name });
  const state = join(stack.demoDir, node.name, 'state');
  const token = await enrol(stack, node);
  const agent = startAgent({ url: stack.connection.url, token, state, logger, ...settings });
  agent.done.catch((error: unknown) => logger.error({ err: error }, 'the agent cannot start'));
  stack.onStop(() => agent.stop());
  return agent;
}

/** An agent that keeps its zones as files, with no server behind them. */
export function startFolderAgent(
  stack: LocalStack,
  node: DemoNode,
  commands: SettingsInput = {},
): Promise<RunningAgent> {
  stack.signal.throwIfAborted();
  const dir = join(stack.demoDir, node.name, 'zones');
  return startDemoAgent(stack, node, { dir, ...commands });
}

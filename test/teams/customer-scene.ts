import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TidemarkClient } from '@tidemark/client';
import { freePort } from '@tidemark/embedded';
import { afterAll, beforeAll } from 'vitest';
import { startForTest, temporaryFolder } from '../agent/folder-node.ts';
import { createSigner, SETTINGS } from '../route53/scene.ts';
import { runCommand } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';

export let stack: Stack;
export let dnsPort: number;

/** Starts `stack` for the calling file. */
export function useStack() {
  beforeAll(async () => {
    dnsPort = await freePort();
    stack = await startStack({ env: { ...SETTINGS, TIDEMARK_DNS_LISTEN: `127.0.0.1:${dnsPort}` } });
  });
  afterAll(() => stack?.stop());
}

export const clientOf = ({ token }) => new TidemarkClient({ url: stack.url, token });
export const ctl = (words: string, token = stack.operatorToken) =>
  runCommand(['ctl', ...words.split(' ')], { ...stack.ctlEnv, TIDEMARK_TOKEN: token });

export async function addOrg(org: string, bounds = {}) {
  const { operator } = stack;
  const { id } = await operator.call('createOrg', { body: { name: org } });
  await operator.call('updateOrg', { params: { org }, body: bounds });
  const { token, aws } = await createSigner(stack, {}, org);
  return { id, token, aws, client: clientOf(token), params: { org } };
}

export async function startFileNode(name: string, pool: string, more = {}) {
  const { token } = await stack.operator.call('createNode', { body: { name, pool } });
  const root = temporaryFolder();
  const settings = { url: stack.url, token, state: join(root, 'state'), dir: join(root, 'zones') };
  startForTest({ ...settings, format: 'zone', ...more });
  return { file: (zone: string) => readFileSync(join(root, 'zones', `${zone}.zone`), 'utf8') };
}

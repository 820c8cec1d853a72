import type { SettingsInput } from '@tidemark/agent';
import pg from 'pg';
import { expect } from 'vitest';
import { startForTest } from '../agent/folder-node.ts';
import { realEdge } from '../edges/real-edge.ts';
import { runCommand } from '../support/processes.ts';
import type { Stack } from '../support/stack.ts';

export type Edge = Awaited<ReturnType<typeof realEdge>>;

export function sceneOn(stackOf: () => Stack) {
  async function startNode(
    name: string,
    pool: string,
    settingsOf: (edge: Edge) => SettingsInput,
    given?: Edge,
  ) {
    const stack = stackOf();
    const edge = given ?? (await realEdge());
    const { token } = await stack.operator.call('createNode', { body: { name, pool } });
    const base = { url: stack.url, token, state: edge.state, audit_interval: '200ms' };
    const start = () => startForTest({ ...base, ...settingsOf(edge) });
    return { ...edge, token, start, agent: start() };
  }

  async function createSite(name: string, pool: string, origin: string, hosts = ['www']) {
    const { client, org } = stackOf();
    const records = hosts.map((host) => ({ name: host, type: 'A', content: ['192.0.2.1'] }));
    const body = { name, pools: [pool], settings: { origin }, records };
    await client.call('createZone', { params: { org }, body });
    const { outcome } = await client.waitForPropagation({ org, zone: name, timeoutMs: 60_000 });
    expect(outcome).toBe('done');
    const params = { org, zone: name };
    return { params, status: () => client.call('getCertificate', { params }) };
  }

  async function ctl(words: string, ...more: string[]) {
    const { code, stdout, stderr } = await runCommand(
      ['ctl', ...words.split(' '), ...more],
      stackOf().ctlEnv,
    );
    return { code, stdout, output: stdout + stderr };
  }

  /** Pebble reuses one valid authorization in a hundred, whatever it is told. A new account has none. */
  async function forgetAccount() {
    const database = new pg.Client(stackOf().databaseUrl);
    await database.connect();
    await database.query('DELETE FROM acme_accounts');
    await database.end();
  }

  return { startNode, createSite, ctl, forgetAccount };
}

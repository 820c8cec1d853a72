import { afterAll, beforeAll, expect } from 'vitest';
import { startForTest } from '../agent/folder-node.ts';
import { realEdge } from '../edges/real-edge.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';

/** Takes lines such as `www A 192.0.2.1`, or `www A 192.0.2.1 3600` with a TTL. */
export function sets(...lines: string[]) {
  return lines.map((line) => {
    const [name, type, value, ttl = 300] = line.split(' ');
    return { name, type, ttl: Number(ttl), content: [value] };
  });
}

/** The real services for one test file. In its tests, the zone `x.example` is in the pool `x`. */
export function useFleet() {
  let stack: Stack;
  beforeAll(async () => {
    stack = await startStack();
  });
  afterAll(() => stack?.stop());

  /** A real NSD, and with `proxies` nginx too, that joins and states its addresses. */
  async function joinEdge(name: string, pool: string, proxies = false) {
    const edge = await realEdge();
    const { token } = await stack.operator.call('createJoinToken', {
      body: { pool, expires_in: '1h' },
    });
    const { state, nsd, tlsNginx: nginx } = edge;
    const web = { nginx, http_address: nginx.listen, https_address: nginx.listen_tls };
    const settings = { url: stack.url, token, join: true, name, state, dns_address: nsd.listen };
    const start = () => startForTest({ ...settings, nsd, ...(proxies && web) });
    const agent = start();
    await eventually(async () => {
      const { nodes } = await stack.operator.call('getFleet', { query: { node: name } });
      expect(nodes[0].status).toBe('synced');
    });
    return { ...edge, name, agent, start };
  }

  function zoneIn(pool: string, name = `${pool}.example`) {
    const { client, org } = stack;
    const params = { org, zone: name };
    async function settle() {
      const { outcome, answer } = await client.waitForPropagation({ ...params, timeoutMs: 60_000 });
      expect(outcome).toBe('done');
      return answer;
    }
    const toEdits = (lines: string[]) => sets(...lines).map((set) => ({ op: 'set', ...set }));
    return {
      name,
      params,
      settle,
      propagation: (query = {}) => client.call('getPropagation', { params, query }),
      create: (...lines: string[]) =>
        client.call('createZone', {
          params: { org },
          body: { name, pools: [pool], records: sets(...lines) },
        }),
      set: (...lines: string[]) =>
        client.call('changeZone', { params, body: { changes: toEdits(lines) } }),
      /** Resolves once the first wave has confirmed the trial, which then stays there. */
      async startRollout(...lines: string[]) {
        const body = { changes: toEdits(lines), manual: true, bake: 0 };
        const { id } = await client.call('startRollout', { params, body });
        const ofRollout = { params: { ...params, rollout: id } };
        await eventually(async () => {
          expect((await client.call('getRollout', ofRollout)).state).toBe('paused');
        });
        return ofRollout;
      },
    };
  }

  const runAs =
    (token: () => string) =>
    async (words: string, ...more: string[]) => {
      const env = { TIDEMARK_URL: stack.url, TIDEMARK_TOKEN: token() };
      const { code, stdout, stderr } = await runCommand(['ctl', ...words.split(' '), ...more], env);
      return { code, stdout, output: stdout + stderr };
    };

  return {
    stack: () => stack,
    joinEdge,
    zoneIn,
    ctl: runAs(() => stack.token),
    ctlAsOperator: runAs(() => stack.operatorToken),
  };
}

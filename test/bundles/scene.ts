import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startAgent } from '@tidemark/agent';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { type Stack, type StackOptions, startStack } from '../support/stack.ts';

/** Each file's text by its path, or null if there is no such folder. */
export function readFiles(dir: string) {
  if (!existsSync(dir)) return null;
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((each) => each.isFile())
    .map((each) => join(each.parentPath, each.name));
  return Object.fromEntries(
    paths.map((path) => [path.slice(dir.length + 1), readFileSync(path, 'utf8')]),
  );
}

export const edits = (files: Record<string, string | null>) =>
  Object.entries(files).map(([path, content]) =>
    content === null ? { path, delete: true as const } : { path, content },
  );

export function useStack(options: StackOptions = {}) {
  const scene = {
    stack: undefined as Stack,
    ctl: (words: string, ...paths: string[]) =>
      runCommand(['ctl', ...words.split(' '), ...paths], scene.stack.ctlEnv),

    async bundle(zone: string, pools: string[], files = {}) {
      const { client, org } = scene.stack;
      const params = { org, zone };
      const body = { name: zone, kind: 'files', pools, files: edits(files) } as const;
      const { zone_id } = await client.call('createZone', { params, body });
      const verdict = () => client.call('getPropagation', { params: { org, zone: zone_id } });
      return {
        id: zone_id,
        params,
        verdict,
        change: (changed, more = {}) =>
          client.call('changeZone', { params, body: { files: edits(changed), ...more } }),
        async propagated() {
          const { outcome, answer } = await client.waitForPropagation({
            org,
            zone: zone_id,
            timeoutMs: 60_000,
          });
          expect(outcome, JSON.stringify(answer?.nodes)).toBe('done');
        },
        rejection: () => eventually(async () => (await verdict()).nodes[0].rejection.reason),
      };
    },

    /** A real agent in this process. Each bundle's `dir` is under `root`, by its name unless it says otherwise. */
    async node(name: string, pool: string, bundles, more = {}) {
      const { operator, url, org } = scene.stack;
      const { token } = await operator.call('createNode', { body: { name, pool } });
      const root = temporaryFolder();
      function start(named) {
        const entries = Object.entries<{ dir?: string }>(named ?? {}).map(([bundle, settings]) => [
          `${org}/${bundle}`,
          { ...settings, dir: join(root, settings.dir ?? bundle) },
        ]);
        const settings = { url, token, state: join(root, 'state'), audit_interval: '100ms' };
        return startAgent({ ...settings, ...more, bundles: named && Object.fromEntries(entries) });
      }
      let agent = start(bundles);
      onTestFinished(() => agent.stop());
      const synced = () =>
        eventually(async () => {
          const { nodes } = await operator.call('getFleet', { query: { pool } });
          expect(nodes.find((node) => node.name === name).status).toBe('synced');
        });
      await synced();
      return {
        root,
        files: (dir: string) => readFiles(join(root, dir)),
        stop: () => agent.stop(),
        async restart(named = bundles, meanwhile = () => {}) {
          await agent.stop();
          await meanwhile();
          agent = start(named ?? undefined);
        },
      };
    },
  };
  beforeAll(async () => {
    scene.stack = await startStack(options);
  });
  afterAll(() => scene.stack?.stop());
  return scene;
}

import { writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { realEdge } from '../edges/real-edge.ts';
import { createSigner, SETTINGS } from '../route53/scene.ts';
import { CONDA_PREFIX } from '../support/conda.ts';
import { eventually, runCommand, startCommand, startProgram } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';

/** The services for one test file, and for each of its tests a pool of two NSD edges. */
export function useRoute53Fleet() {
  let stack: Stack;
  beforeAll(async () => {
    const why = 'Run this with `npm run test:interop`, which cuts it off from the network';
    expect(Object.keys(networkInterfaces()), why).toEqual(['lo']);
    stack = await startStack({ separate: true, env: SETTINGS });
  });
  afterAll(() => stack?.stop());

  async function startEdge(name: string, pool: string) {
    const edge = await realEdge();
    const { token } = await stack.operator.call('createNode', { body: { name, pool } });
    const settings = join(edge.root, 'agent.json');
    writeFileSync(settings, JSON.stringify({ state: edge.state, nsd: edge.nsd }));
    const agent = startCommand(['agent', '--config', settings], {
      TIDEMARK_URL: stack.url,
      TIDEMARK_TOKEN: token,
    });
    const thaw = () => void agent.child.kill('SIGCONT');
    onTestFinished(async () => {
      thaw();
      await agent.stop();
    });
    await eventually(async () => {
      expect(
        (await stack.operator.call('getFleet', { query: { node: name } })).nodes[0].status,
      ).toBe('synced');
    });
    // Its NSD goes on answering.
    return { ...edge, thaw, freeze: () => void agent.child.kill('SIGSTOP') };
  }

  async function startScene(pool: string) {
    const edges = await Promise.all([1, 2].map((number) => startEdge(`${pool}-${number}`, pool)));
    const ctlEnv = { TIDEMARK_URL: stack.url, TIDEMARK_TOKEN: stack.operatorToken };
    const create = ['ctl', 'tokens', 'create', `tool-${pool}`, '--role', 'write', '--signing'];
    const issued = await runCommand(create, ctlEnv);
    const [toolsTokenId] = /[0-9a-f-]{36}/.exec(issued.stderr);
    const { token, aws } = await createSigner(stack);
    const folder = temporaryFolder('tidemark-route53-');
    const environment = {
      ...Object.fromEntries(
        Object.keys(process.env)
          .filter((name) => name.startsWith('AWS_'))
          .map((name) => [name, undefined]),
      ),
      HOME: folder,
      PATH: `${CONDA_PREFIX}/bin:${process.env.PATH}`,
      no_proxy: '*',
      ...Object.fromEntries(
        issued.stdout
          .trim()
          .split('\n')
          .map((line) => line.split('=')),
      ),
      TF_CLI_CONFIG_FILE: join(folder, '.tofurc'),
      AWS_EC2_METADATA_DISABLED: 'true',
    };

    function start(script: string, env = {}) {
      const started = startProgram('sh', ['-ec', script], { ...environment, ...env }, folder);
      onTestFinished(async () => void (await started.stop()));
      return started;
    }

    /** How many `GetChange` calls have been answered so far. */
    const pollCount = () =>
      stack.services.config.process
        .output()
        .split('\n')
        .filter((line) => line.includes('/change/:id') && line.includes(toolsTokenId)).length;

    return {
      zone: `${pool}.example`,
      edges,
      aws,
      token,
      folder,
      start,
      async run(script: string, env = {}) {
        const { code, stdout, stderr } = await start(script, env).finished;
        expect(code, stdout + stderr).toBe(0);
        return stdout;
      },
      /** Runs the script with one edge frozen, sees it outlast an answer to `GetChange`, and thaws the edge. */
      async runPastFrozenEdge(script: string, env = {}, whileFrozen = async () => {}) {
        edges[1].freeze();
        const before = pollCount();
        const started = start(script, env);
        // A client asks again only if it was told to wait.
        await eventually(
          () => expect(started.child.exitCode !== null || pollCount() >= before + 2).toBe(true),
          120_000,
        );
        expect(started.child.exitCode, started.output()).toBeNull();
        await whileFrozen();
        edges[1].thaw();
        expect((await started.finished).code, started.output()).toBe(0);
      },
      /** What each edge answers, or its error's code. */
      ask: (name: string, type: string) =>
        Promise.all(
          edges.map((edge) =>
            edge
              .resolver()
              .resolve(name, type)
              .catch((error) => error.code),
          ),
        ),
    };
  }

  return { stack: () => stack, startScene };
}

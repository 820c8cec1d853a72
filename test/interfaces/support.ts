import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdir, mkdtemp, readFile, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { type StatusEvent, type SubscribeOptions, subscribe } from '@tidemark/events';
import { expect, onTestFinished } from 'vitest';
import { eventually } from '../support/processes.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import type { Stack } from '../support/stack.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The first code block under a heading of a page in docs/. */
export async function docsExample(page: string, heading: string) {
  const text = await readFile(join(ROOT, 'docs', page), 'utf8');
  const section = text.split('\n## ').find((part) => part.startsWith(`${heading}\n`));
  const example = /^```\w+\n(.*?)^```$/ms.exec(section ?? '')?.[1];
  if (!example) throw new Error(`docs/${page} has no example under "${heading}".`);
  return example;
}

export function startProgram(command: string, args: string[], env = {}, cwd = ROOT) {
  const child = spawn(command, args, { cwd, env: { PATH: process.env.PATH, ...env } });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }
  const finished = once(child, 'close').then(([code]) => ({ code, output }));
  const stop = () => {
    child.kill();
    return finished;
  };
  return { output: () => output, finished, stop };
}

/** Starts a program that ends with the test, if not before. */
export function startInTest(...args: Parameters<typeof startProgram>) {
  const started = startProgram(...args);
  onTestFinished(async () => void (await started.stop()));
  return started;
}

/** A project outside the checkout that has the package, its declared dependencies and no more. */
export async function createConsumerProject() {
  const dir = await mkdtemp(join(tmpdir(), 'tidemark-consumer-'));
  const modules = join(dir, 'node_modules');
  const manifest = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
  for (const name of ['package.json', ...manifest.files]) {
    await cp(join(ROOT, name), join(modules, 'tidemark', name), { recursive: true });
  }
  async function link(target: string, name: string) {
    await mkdir(dirname(join(modules, name)), { recursive: true });
    await symlink(target, join(modules, name));
  }
  for (const name of [...Object.keys(manifest.dependencies), '@types/node']) {
    await link(join(ROOT, 'node_modules', name), name);
  }
  await link(join(modules, 'tidemark', manifest.bin.tidemark), '.bin/tidemark');
  await writeFile(join(dir, 'package.json'), '{"type": "module"}');
  return dir;
}

/** A zone at version 1 in a pool of its own, whose nodes have all confirmed it. */
export async function createServedZone(stack: Stack, zone: string, nodeNames: string[]) {
  const pool = zone.replaceAll('.', '-');
  const nodes = await Promise.all(nodeNames.map((name) => ScriptedNode.create(stack, name, pool)));
  const params = { org: stack.org, zone };
  const body = { name: zone, pools: [pool] };
  const { zone_id: id } = await stack.client.call('createZone', { params, body });
  await Promise.all(nodes.map((node) => confirm(node, id, 1)));
  let changes = 0;

  async function change(reason?: string) {
    const settings = { origin: `https://origin-${++changes}.example.net` };
    return (await stack.client.call('updateZone', { params, body: { settings, reason } })).version;
  }
  return { id, name: zone, params, nodes, change };
}

/** Polls until the gateway has heard of the version, then reports it as applied. */
export async function confirm(node: ScriptedNode, zoneId: string, version: number, report = {}) {
  await eventually(async () => {
    await node.fetch();
    expect(node.zones.get(zoneId)?.version).toBe(version);
  });
  expect((await node.poll(report)).status).toBe(200);
}

export function reject(node: ScriptedNode, zoneId: string, version: number, reason: string) {
  const rejected = [{ zone_id: zoneId, version, serving_version: version - 1, reason }];
  return confirm(node, zoneId, version, { rejected });
}

export async function connectAssistant(env: Record<string, string>, args = ['mcp']) {
  const client = new Client({ name: 'test', version: '1' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [join(ROOT, 'dist/tidemark.js'), ...args],
    env: { TIDEMARK_DATA: '/nonexistent', ...env },
  });
  await client.connect(transport);
  // From here on the client checks structured content against each tool's output schema.
  const { tools } = await client.listTools();

  async function ask(name: string, input: object = {}, options = {}) {
    const result = await client.callTool({ name, arguments: { ...input } }, options);
    return { text: result.content[0].text, data: result.structuredContent, failed: result.isError };
  }
  return { tools, ask, close: () => client.close() };
}

/** Resolves once events flow. The subscription ends with the test, if not before. */
export async function startSubscriber(options: Partial<SubscribeOptions> & { url: string }) {
  const events: StatusEvent[] = [];
  const errors: string[] = [];
  const stopping = new AbortController();
  let ended: Promise<void>;
  await new Promise<void>((onReady, onFailure) => {
    ended = subscribe({
      ...options,
      signal: stopping.signal,
      onReady,
      onError: (error) => errors.push(error.code),
      async onEvent(event) {
        await options.onEvent?.(event);
        events.push(event);
      },
    });
    ended.catch(onFailure);
  });
  function stop() {
    stopping.abort();
    return ended;
  }
  onTestFinished(stop);

  const seen = (fields: object) =>
    eventually(() => expect(events).toContainEqual(expect.objectContaining(fields)));
  return { events, errors, seen, stop };
}

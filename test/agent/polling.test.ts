import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readAgentStatus } from '@tidemark/agent';
import { expect, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { selfSigned } from './certificate.ts';
import { folderNode } from './folder-node.ts';
import { edited, ScriptedGateway, zone } from './scripted-gateway.ts';

const [a, b, c] = [zone('a.example'), zone('b.example'), zone('c.example')];
const problem = (status: number, code: string) => ({ status, body: { code, detail: code } });

test.each([
  ['401', problem(401, 'unauthorized')],
  ['429', problem(429, 'rate_limited')],
  ['503', problem(503, 'unavailable')],
  ["a proxy's 410", { status: 410, body: 'Gone' }],
  ['a 200 that is no answer', { status: 200, body: { reset: true } }],
])('keeps serving and claiming through %s', async (_name, reply) => {
  const { gateway, start, files } = await folderNode();
  gateway.intervalSeconds = 0.1;
  start();
  const { applied } = await gateway.confirmed([a]);

  gateway.intercept = () => reply;
  await gateway.next();
  expect((await gateway.next()).applied).toBe(applied);
  expect(files()).toEqual(['a.example.json']);
  gateway.intercept = () => null;
  await gateway.confirmed([a, b]);
});

test('drops nothing before the last page, and starts anew on a page that resets', async () => {
  const { gateway, start, files } = await folderNode();
  start();
  const { applied } = await gateway.confirmed([a]);

  const seen: unknown[] = [];
  const pages = new Map([
    [applied, gateway.answer({ cursor: 'page 1', reset: true, more: true, zones: [b] })],
    ['page 1', gateway.answer({ cursor: 'page 2', reset: true, more: true, zones: [c] })],
    ['page 2', gateway.answer({ cursor: 'end', removed: ['a zone it never had'] })],
  ]);
  gateway.intercept = (poll) => {
    if (poll.after?.startsWith('page')) seen.push([poll.applied, files()]);
    return pages.get(poll.after ?? poll.applied) ?? gateway.answer({ cursor: 'end' });
  };
  await gateway.next((poll) => poll.applied === 'end');
  expect(seen).toEqual(Array(2).fill([applied, ['a.example.json']]));
  expect(files()).toEqual(['c.example.json']);
});

test('adopts a cursor that moves with nothing new, and forgets one that is invalid', async () => {
  const { gateway, start, files } = await folderNode();
  start();
  await gateway.confirmed([a]);
  const { applied } = await gateway.confirmed([a]);

  gateway.intercept = (poll) => (poll.applied === applied ? problem(422, 'invalid_cursor') : null);
  expect((await gateway.next((poll) => poll.applied === null)).after).toBeUndefined();
  expect(files()).toEqual(['a.example.json']);
  await gateway.confirmed([a]);
});

test('a plain node holds no poll, and confirms an interval later', async () => {
  const { gateway, start } = await folderNode();
  const startedAtMs = performance.now();
  start({ plain: true });
  await gateway.confirmed([a]);
  expect(performance.now() - startedAtMs).toBeGreaterThan(1000);
  expect(gateway.polls.map(({ wait, seq }) => [wait, seq]).slice(0, 2)).toEqual([
    [0, 1],
    [0, 2],
  ]);
});

test('a revoked node empties its folder, insists on the reload, and remembers', async () => {
  const node = await folderNode();
  const reload = node.switchable('reload');
  const agent = node.start({ reload: reload.command });
  await node.gateway.confirmed([a, b]);

  reload.off();
  const runsBefore = reload.runs();
  node.gateway.intercept = () => problem(410, 'revoked');
  await eventually(() => expect(reload.runs()).toBeGreaterThan(runsBefore + 2));
  expect(node.files()).toEqual([]);
  expect(await readAgentStatus(node.state)).toMatchObject({ serving: false });
  reload.on();
  expect(await agent.done).toBe('revoked');

  node.gateway.intercept = () => null;
  expect(await node.start().done).toBe('revoked');
  node.start({ token: 'the-token-of-a-new-node' });
  await node.gateway.confirmed([a]);
});

test('reads its token file again after a 401', async () => {
  const { gateway, start, root } = await folderNode();
  const token_file = join(root, 'token');
  writeFileSync(token_file, 'old\n');
  gateway.intercept = (_poll, token) => (token === 'new' ? null : problem(401, 'unauthorized'));
  start({ token: undefined, token_file });
  await gateway.next();
  writeFileSync(token_file, '\ufeffnew\r\n');
  await gateway.confirmed([a]);
});

test('trusts a private authority only when it is told to', async () => {
  const { start, state } = await folderNode();
  const tls = await selfSigned('IP:127.0.0.1');
  const gateway = await ScriptedGateway.start(tls);
  const wary = start({ url: gateway.url });
  await eventually(async () => {
    expect((await readAgentStatus(state))?.control_plane_error).toContain('self-signed');
  });
  await wary.stop();
  expect(gateway.polls).toEqual([]);

  start({ url: gateway.url, ca_file: tls.path });
  await gateway.confirmed([a]);
});

test('serves from disk with the control plane away, but only once the server has it', async () => {
  const node = await folderNode();
  const reload = node.switchable('reload');
  const first = node.start();
  const { applied } = await node.gateway.confirmed([a]);
  await first.stop();

  rmSync(node.dir, { recursive: true });
  reload.off();
  node.gateway.intercept = () => problem(503, 'unavailable');
  node.start({ reload: reload.command });
  expect(await node.gateway.next((poll) => poll.error)).toMatchObject({
    applied: null,
    after: applied,
  });
  reload.on();
  await node.gateway.next((poll) => poll.applied === applied);
  expect(node.served(a.name)).toEqual(a);
});

test.each([
  ['a lost zone file', (state: string) => rmSync(join(state, 'zones', 'a.example.json'))],
  ['a torn head', (state: string) => writeFileSync(join(state, 'state.json'), '{"form')],
  ['no state at all', (state: string) => rmSync(state, { recursive: true })],
])('with %s it serves what is there, claims nothing and lists anew', async (_name, damage) => {
  const node = await folderNode();
  const first = node.start();
  const { boot_id } = await node.gateway.confirmed([a, b]);
  await first.stop();

  damage(node.state);
  node.gateway.intercept = () => problem(503, 'unavailable');
  node.start();
  const poll = await node.gateway.next((next) => next.boot_id !== boot_id);
  expect([poll.applied, poll.after]).toEqual([null, undefined]);
  expect(node.files()).toHaveLength(2);

  node.gateway.intercept = () => null;
  await node.gateway.confirmed([b]);
  expect(node.files()).toEqual(['b.example.json']);
});

test('a change writes its own zone and no other', async () => {
  const node = await folderNode();
  const many = Array.from({ length: 20 }, (_, index) => zone(`zone-${index}.example`));
  node.start();
  await node.gateway.confirmed([a, ...many]);
  const stamps = () =>
    [node.dir, join(node.state, 'zones')].flatMap((folder) =>
      readdirSync(folder).map((file) => `${file} ${statSync(join(folder, file)).ctimeMs}`),
    );

  const before = new Set(stamps());
  await node.gateway.confirmed([edited(a, 'new'), ...many]);
  const written = stamps().filter((stamp) => !before.has(stamp));
  expect(written).toEqual(Array(2).fill(expect.stringMatching(/^a\.example\.json /)));
});

test('a state folder takes one agent, however deep it lies', async () => {
  const node = await folderNode();
  const state = join(node.root, 'deep'.repeat(40));
  const first = node.start({ state });
  await node.gateway.confirmed([a]);
  await expect(node.start({ state }).done).rejects.toThrow('another agent is using');
  expect(await readAgentStatus(state)).toMatchObject({ serving: true, zones: 1 });
  await first.stop();
  expect(await readAgentStatus(state)).toBeNull();
});

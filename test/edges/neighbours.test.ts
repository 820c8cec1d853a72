import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { decodeMessage, encodeMessage } from '@tidemark/dns';
import { expect, onTestFinished, test } from 'vitest';
import { listProcesses, workingFolderOf } from '../../packages/agent/src/system/processes.ts';
import { startForTest } from '../agent/folder-node.ts';
import { onTrial, ScriptedGateway } from '../agent/scripted-gateway.ts';
import { eventually } from '../support/processes.ts';
import { realEdge, site, startOrigin, withAddress, withSettings } from './real-edge.ts';

/** A resolver that answers only once it is opened. */
async function startResolver() {
  const socket = createSocket('udp4');
  const asked = new Set<string>();
  const resolver = { asked, isOpen: false, address: '' };
  socket.on('message', (message, { port, address }) => {
    const { id, questions } = decodeMessage(message);
    const [{ name }] = questions;
    asked.add(name);
    const answers = [{ name, type: 1, class: 1, ttl: 0, data: Uint8Array.of(127, 0, 0, 1) }];
    if (resolver.isOpen)
      socket.send(encodeMessage({ isResponse: true, id, questions, answers }), port, address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void socket.close());
  return Object.assign(resolver, { address: `127.0.0.1:${socket.address().port}` });
}

async function setUp(nginx = {}) {
  const [edge, gateway, origin] = [
    await realEdge(),
    await ScriptedGateway.start(),
    await startOrigin(),
  ];
  const settings = { url: gateway.url, token: 't', ...edge.settings, audit_interval: '100ms' };
  // So long that a test which waits it out fails.
  startForTest({ ...settings, nginx: { ...edge.nginx, ...nginx }, command_timeout: '10m' });
  const a = site('a.example', origin);
  await gateway.confirmed([a]);

  async function groupOf(server: string) {
    for (const { pid, groupId } of await listProcesses()) {
      if ((await workingFolderOf(pid)) === join(edge.state, server)) return groupId;
    }
  }
  async function freeze(server: string) {
    const group = await groupOf(server);
    process.kill(-group, 'SIGSTOP');
    let isFrozen = true;
    const thaw = () => {
      if (isFrozen) process.kill(-group, 'SIGCONT');
      isFrozen = false;
    };
    onTestFinished(thaw);
    return thaw;
  }
  return { edge, gateway, origin, a, freeze, groupOf };
}

test('origins whose name server is silent hold up no other zone, and are served once it answers', async () => {
  const resolver = await startResolver();
  const { edge, gateway, origin, a, groupOf } = await setUp({ resolvers: resolver.address });
  const { port } = new URL(origin);
  const silent = Array.from({ length: 80 }, (_, index) =>
    site(`zone-${index}.example`, `http://origin-${index}.example:${port}`),
  );
  gateway.publish([a, ...silent]);
  await eventually(() => expect(resolver.asked.size).toBeGreaterThan(0));

  // No lookup has even timed out by then.
  const changed = withSettings(withAddress(a, '192.0.2.9'), { origin: `${origin}/new` });
  const { rejected } = await gateway.confirmed([changed, ...silent]);
  expect(rejected).toHaveLength(80);
  expect(rejected.filter(({ pending }) => !pending)).toEqual([]);
  expect([await edge.lookUp('www.a.example'), (await edge.fetch(a.name)).body]).toEqual([
    '192.0.2.9',
    'a.example /new/',
  ]);

  process.kill(-(await groupOf('nsd')), 'SIGKILL');
  await gateway.next((poll) => poll.applied === null);
  await gateway.next(
    (poll) => poll.applied && poll.rejected[0].reason.includes('does not resolve'),
  );
  expect(await edge.lookUp('www.a.example')).toBe('192.0.2.9');

  resolver.isOpen = true;
  await gateway.next((poll) => poll.applied && poll.rejected.length === 0);
  expect((await edge.fetch('zone-79.example')).status).toBe(200);
});

test('a trial whose origin hangs is put off, and not refused, while another zone changes', async () => {
  const { edge, gateway, origin, a } = await setUp();
  const hanging = createServer(() => {});
  await once(hanging.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void hanging.close().closeAllConnections());
  const slow = site('slow.example', `http://127.0.0.1:${hanging.address().port}`);
  await gateway.confirmed([a, slow]);

  const firstPoll = gateway.polls.length;
  const trial = onTrial(slow, { settings: { origin, waf_level: 'off' } });
  expect((await gateway.confirmed([withAddress(a, '192.0.2.9'), trial])).rejected).toEqual([]);
  const { trials } = await gateway.next((poll) => poll.trials);
  expect(trials).toMatchObject([{ checks: [{ status: 200 }] }]);
  expect(gateway.polls.slice(firstPoll).filter((poll) => poll.trials?.[0].rejection)).toEqual([]);
  expect((await edge.fetch(slow.name)).status).toBe(200);
});

test('a frozen NSD holds up neither the changes nor the restart of nginx', async () => {
  const { edge, gateway, origin, a, freeze } = await setUp();
  const thaw = await freeze('nsd');
  await gateway.next((poll) => poll.applied === null);
  const nginxServes = (body: string) =>
    eventually(async () => expect((await edge.fetch(a.name)).body).toBe(body), 20_000);

  const cursor = gateway.publish([
    withSettings(withAddress(a, '192.0.2.9'), { origin: `${origin}/new` }),
  ]);
  await nginxServes('a.example /new/');
  const pidOfNginx = () => Number(readFileSync(join(edge.state, 'nginx', 'nginx.pid'), 'utf8'));
  const killed = pidOfNginx();
  process.kill(-killed, 'SIGKILL');
  await eventually(() => expect(pidOfNginx()).not.toBe(killed), 20_000);
  await nginxServes('a.example /new/');
  expect(gateway.polls.at(-1).applied).toBeNull();

  thaw();
  await gateway.next((poll) => poll.applied === cursor && poll.rejected.length === 0);
  expect(await edge.lookUp('www.a.example')).toBe('192.0.2.9');
});

test('DNS takes changes while nginx is frozen, and none is confirmed until it is back', async () => {
  const { edge, gateway, a, freeze } = await setUp();
  const thaw = await freeze('nginx');
  let current = a;
  const cursors = [];
  for (const address of ['192.0.2.7', '192.0.2.8']) {
    current = withAddress(current, address, `new-${current.version}`);
    cursors.push(gateway.publish([current]));
    const host = `new-${current.version - 1}.a.example`;
    await eventually(async () => expect(await edge.lookUp(host)).toBe(address));
  }
  // Both came before the probe of nginx timed out.
  expect(gateway.polls.filter((poll) => poll.error || cursors.includes(poll.applied))).toEqual([]);

  thaw();
  await gateway.next((poll) => poll.applied === cursors[1]);
  expect((await edge.fetch('new-2.a.example')).status).toBe(200);
});

test('a server that hangs while it catches up does not hold up the other for good', async () => {
  const [edge, gateway] = [await realEdge(), await ScriptedGateway.start()];
  // The check of a zone with such a record waits until a file says otherwise.
  const check = `for hold in first second; do
    while grep -q $hold "$1" && [ ! -e '${edge.root}'/$hold ]; do sleep 0.02; done; done`;
  const { state, nsd } = edge;
  const dir = join(edge.root, 'zones');
  startForTest({ url: gateway.url, token: 't', state, nsd, dir, check, command_timeout: '10m' });
  let current = site('a.example', null);
  await gateway.confirmed([current]);
  async function add(name: string) {
    current = withAddress(current, '192.0.2.9', name);
    const cursor = gateway.publish([current]);
    await eventually(
      async () => expect(await edge.lookUp(`${name}.a.example`)).toBe('192.0.2.9'),
      20_000,
    );
    return cursor;
  }

  await add('first');
  await add('second');
  writeFileSync(join(edge.root, 'first'), '');
  await eventually(() =>
    expect(
      readdirSync(dir)
        .map((file) => readFileSync(join(dir, file)))
        .join(),
    ).toContain('first'),
  );
  const cursor = await add('third');
  writeFileSync(join(edge.root, 'second'), '');
  await gateway.next((poll) => poll.applied === cursor);
});

test('a slow change is confirmed while the retries of refused zones never end', async () => {
  const [edge, gateway] = [await realEdge(), await ScriptedGateway.start()];
  const check = 'case "$2" in bad*) sleep 0.3; exit 1;; esac; ! grep -q slow "$1" || sleep 2.5';
  const dir = join(edge.root, 'zones');
  startForTest({ url: gateway.url, token: 't', state: edge.state, dir, check });
  const a = site('a.example', null);
  const bad = Array.from({ length: 100 }, (_, place) => site(`bad-${place}.example`, null));
  await gateway.confirmed([a, ...bad]);
  const { rejected } = await gateway.confirmed([withAddress(a, '192.0.2.9', 'slow'), ...bad]);
  expect(rejected).toHaveLength(100);
});

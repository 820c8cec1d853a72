import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { natsOptions } from '@tidemark/contracts';
import { subscribe } from '@tidemark/events';
import { connect } from 'nats';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type EmbeddedServers, startEmbeddedServers } from '../support/embedded.ts';
import { eventually, runCommand, startCommand } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { startInTest } from './programs.ts';
import { confirm, createServedZone, reject } from './served-zone.ts';
import { startSubscriber } from './subscriber.ts';

let dataDir: string;
let servers: EmbeddedServers;
let stack: Stack;
let url: string;
let zone: Awaited<ReturnType<typeof createServedZone>>;

beforeAll(async () => {
  dataDir = await mkdtemp(join(tmpdir(), 'tidemark-events-'));
  servers = await startEmbeddedServers({ dataDir, durable: false });
  url = servers.nats.url;
  stack = await startStack({
    servers: { databaseUrl: servers.postgres.url, redisUrl: servers.redis.url, natsUrl: url },
    env: { TIDEMARK_LAGGING_AFTER: '500ms' },
  });
  zone = await createServedZone(stack, 'example.com', ['edge-1']);
});

afterAll(async () => {
  await stack?.stop();
  await servers?.stop();
  await rm(dataDir, { recursive: true, force: true });
});

async function propagateChange() {
  const version = await zone.change();
  await confirm(zone.nodes[0], zone.id, version);
  return { kind: 'propagated', org_id: stack.orgId, zone_id: zone.id, version };
}

/** The ids of the stream's events, read without the helper. */
async function storedIds() {
  const connection = await connect(natsOptions(url));
  const { streams } = await connection.jetstreamManager();
  const ids = [];
  const { state } = await streams.info('TIDEMARK_STATUS');
  for (let seq = state.first_seq; seq <= state.last_seq; seq++) {
    ids.push((await streams.getMessage('TIDEMARK_STATUS', { seq })).json().id);
  }
  await connection.close();
  return ids;
}

const idsOf = (...subscribers) => subscribers.flatMap(({ events }) => events.map(({ id }) => id));

describe('subscribe', () => {
  test('a name gets what it missed, once and in order; no name gets only what is new', async () => {
    const before = await startSubscriber({ url, name: 'returning' });
    const old = await propagateChange();
    await before.seen(old);
    await before.stop();

    const unnamed = await startSubscriber({ url });
    await unnamed.seen(await propagateChange());
    expect(unnamed.events).not.toContainEqual(expect.objectContaining(old));

    const after = await startSubscriber({ url, name: 'returning' });
    await eventually(async () => expect(idsOf(before, after)).toEqual(await storedIds()));
  });

  test('an event whose handler fails comes again, before any later one', async () => {
    let calls = 0;
    const onEvent = () => {
      if (++calls === 2 || calls === 3) throw new Error('the pager is down');
    };
    const subscriber = await startSubscriber({ url, name: 'flaky', onEvent });
    await eventually(async () => expect(idsOf(subscriber)).toEqual(await storedIds()));
    expect(subscriber.errors).toEqual(['handler_failed', 'handler_failed']);
  });

  test('an event that was never handled is not acknowledged', async () => {
    const onEvent = () => Promise.reject(new Error('the pager is down'));
    const failing = await startSubscriber({ url, name: 'crashed', onEvent });
    await eventually(() => expect(failing.errors).toContain('handler_failed'));
    await failing.stop();
    const successor = await startSubscriber({ url, name: 'crashed' });
    await eventually(async () => expect(idsOf(successor)).toEqual(await storedIds()));
  });

  test('refuses what trying again cannot mend, without quoting the password', async () => {
    const connection = await connect(natsOptions(url));
    onTestFinished(() => connection.close());
    const { consumers } = await connection.jetstreamManager();
    await consumers.add('TIDEMARK_STATUS', { durable_name: 'foreign', ack_policy: 'explicit' });

    const failure = (options) => subscribe({ url, onEvent() {}, ...options }).catch((e) => e);
    expect(await failure({ name: 'a.b' })).toMatchObject({ code: 'bad_argument' });
    expect(await failure({ url: url.replace('nats', 'http') })).toMatchObject({
      code: 'bad_argument',
    });
    expect((await failure({ name: 'foreign' })).message).toContain('other settings');
    const refused = await failure({ url: url.replace(/:\w+@/, ':hunter2@') });
    expect(refused.code).toBe('refused');
    expect(refused.message).not.toContain('hunter2');
  });
});

describe('tidemark events', () => {
  test("follows the local server, and keeps a node's words on one line", async () => {
    const command = startCommand(['events'], { TIDEMARK_DATA: stack.dir });
    onTestFinished(() => command.stop());
    await eventually(() => expect(command.output()).toContain('Following'));
    const version = await zone.change();
    await reject(zone.nodes[0], zone.id, version, 'bad\n\u001b[2Jzone');
    await eventually(() => expect(command.output()).toContain('bad\\n\\u001b[2Jzone'));
    await confirm(zone.nodes[0], zone.id, version);
    await eventually(() => expect(command.output()).toContain(`${version}: propagated in`));
    expect((await command.stop('SIGINT')).code).toBe(0);
  });

  test.each([
    [[], {}, 'No NATS server'],
    [[], { TIDEMARK_URL: 'http://127.0.0.1:1' }, 'TIDEMARK_NATS_URL is not'],
    [[], { TIDEMARK_NATS_URL: 'nonsense' }, 'NATS URL must look like'],
    [['--name', 'a', '--from-start'], {}, 'cannot go with --name'],
  ])('%j with %j is wrong usage', async (args, env, message) => {
    const result = await runCommand(['events', ...args], env);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});

test('the example alerts on lagging and on recovery', async () => {
  const { id, nodes, change } = await createServedZone(stack, 'alerts.example', ['slow-1']);
  const [node] = nodes;
  const example = startInTest(process.execPath, ['examples/alert-on-lag.mjs'], {
    TIDEMARK_NATS_URL: url,
  });
  const lastSaid = (subject, line) =>
    eventually(() => {
      const lines = example.output().split('\n');
      expect(lines.findLast((said) => said.includes(subject))).toBe(line);
    });

  const version = await change();
  await lastSaid('node slow-1', 'ALERT node slow-1 is lagging');
  await reject(node, id, version, 'bad zone');
  await lastSaid('RECOVERED node slow-1', 'RECOVERED node slow-1 is synced');
  await lastSaid('alerts.example', 'ALERT zone alerts.example (acme) is stuck on slow-1: bad zone');
  await confirm(node, id, version);
  await lastSaid(
    'alerts.example',
    'RECOVERED zone alerts.example (acme) is at version 2 on every node',
  );
  expect((await example.stop()).code).toBe(0);
});

test('subscribers ride out a restart and then a wiped store, also one that was away', async () => {
  await (await startSubscriber({ url, name: 'away' })).stop();
  const running = [await startSubscriber({ url, name: 'steady' }), await startSubscriber({ url })];
  const allSee = (fields) => Promise.all(running.map((subscriber) => subscriber.seen(fields)));

  await servers.nats.stop();
  await servers.nats.start();
  await allSee(await propagateChange());
  for (const { errors } of running) expect(errors).toContain('unavailable');

  await servers.nats.kill();
  await rm(servers.nats.storeDir, { recursive: true });
  await servers.nats.start();
  await allSee({ kind: 'resync' });
  await allSee(await propagateChange());
  const away = await startSubscriber({ url, name: 'away' });
  await eventually(async () => expect(idsOf(away)).toEqual(await storedIds()));
  await away.seen({ kind: 'resync' });
});

test('a message that is no event is skipped, and holds up nothing', async () => {
  const subscriber = await startSubscriber({ url });
  const connection = await connect(natsOptions(url));
  onTestFinished(() => connection.close());
  await connection.jetstream().publish('tidemark.status.novelty', '{"id": "x"}');
  await subscriber.seen(await propagateChange());
  expect(subscriber.errors).toEqual(['unreadable_event']);
});

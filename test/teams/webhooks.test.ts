import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TidemarkClient } from '@tidemark/client';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { BETTER, BROKEN, TrialNode } from '../rollouts/trial-node.ts';
import { type EmbeddedServers, startEmbeddedServers } from '../support/embedded.ts';
import { eventually } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { addZone } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { startReceiver } from './receiver.ts';

let stack: Stack;
let dataDir: string;
let servers: EmbeddedServers;

beforeAll(async () => {
  dataDir = await mkdtemp(join(tmpdir(), 'tidemark-webhooks-'));
  servers = await startEmbeddedServers({ dataDir, durable: false });
  const { postgres, redis, nats } = servers;
  const env = {
    TIDEMARK_WEBHOOK_ALLOW: '127.0.0.1',
    TIDEMARK_SECRET_KEY: 'k'.repeat(32),
    TIDEMARK_POLL_INTERVAL: '500ms',
    TIDEMARK_LAGGING_AFTER: '1s',
    TIDEMARK_OFFLINE_AFTER: '3s',
  };
  stack = await startStack({
    env,
    servers: { databaseUrl: postgres.url, redisUrl: redis.url, natsUrl: nats.url },
  });
});
afterAll(async () => {
  await stack?.stop();
  await servers?.stop();
  await rm(dataDir, { recursive: true, force: true });
});

/** The organisation's, or with `/v1` the operator's. */
async function addWebhook(url: string, fields = {}, owner = '/v1/orgs/acme') {
  const asOperator = { token: stack.operatorToken };
  const { body } = await stack.request('POST', `${owner}/webhooks`, {
    ...asOperator,
    body: { url, ...fields },
  });
  const path = `${owner}/webhooks/${body.id}`;
  onTestFinished(async () => void (await stack.request('DELETE', path, asOperator)));
  return {
    secret: body.secret,
    test: async () => (await stack.request('POST', `${path}/test`, asOperator)).body,
    deliveries: async () =>
      (await stack.request('GET', `${path}/deliveries`, asOperator)).body.items,
  };
}

async function startNodes(pool: string, count: number) {
  const nodes: TrialNode[] = [];
  for (let number = 1; number <= count; number++) {
    const body = { name: `${pool}-${number}`, pool };
    const node = new TrialNode(stack, await stack.operator.call('createNode', { body }));
    node.refuses = ({ records }) =>
      JSON.stringify(records).includes('typo') ? 'bad <!channel> & zone' : null;
    nodes.push(node.start());
    onTestFinished(async () => {
      await node.stop();
      await stack.operator.call('revokeNode', { params: { node: node.id } });
    });
  }
  return nodes;
}

test('one typo is one signed zone.stuck with names, and its fix one zone.recovered', async () => {
  await stack.operator.call('createOrg', { body: { name: 'rival' } });
  const [json, slack, rival] = [
    await startReceiver(),
    await startReceiver(),
    await startReceiver(),
  ];
  const { secret } = await addWebhook(json.url);
  await addWebhook(slack.url, { format: 'slack', events: ['zone.stuck'] });
  await addWebhook(rival.url, {}, '/v1/orgs/rival');
  await startNodes('eu', 3);
  const zone = await addZone(stack, 'typo.example', ['eu']);
  await json.hears('zone.propagated', zone.name);

  await zone.change('typo');
  const stuck = await json.hears('zone.stuck', zone.name);
  expect(stuck).toMatchObject({ zone: zone.name, org: 'acme', version: 2, node_count: 3 });
  expect(stuck.text).toBe(
    'typo.example (acme) is stuck: version 2 has not reached eu-1, eu-2, eu-3 (rejected version 2: bad <!channel> & zone)',
  );
  await zone.change('another typo');
  const other = await addZone(stack, 'other.example', ['eu']);
  await json.hears('zone.propagated', other.name);

  const version = await zone.change('fixed');
  const { change_id } = await zone.propagation();
  expect(await json.hears('zone.recovered', zone.name)).toMatchObject({ version, change_id });
  await json.hears('zone.propagated', `Version ${version} of ${zone.name} is propagated`);
  expect(json.typesAbout(zone.name)).toEqual([
    'zone.propagated',
    'zone.stuck',
    'zone.recovered',
    'zone.propagated',
  ]);
  expect(slack.accepted()).toMatchObject([
    { text: expect.stringContaining('bad &lt;!channel&gt; &amp; zone') },
  ]);
  expect(rival.requests).toEqual([]);

  await zone.setPools([]);
  await json.hears('zone.propagated', 'is propagated: the zone is withdrawn.');

  for (const { body, headers } of json.requests) {
    expect(new Webhook(secret).verify(body, headers)).toEqual(JSON.parse(body));
    expect(() => new Webhook(secret).verify(`${body} `, headers)).toThrow();
  }
});

test('a node that is down or refuses everything is one message to the operator, and no yes', async () => {
  const [ofOperator, ofOrg] = [await startReceiver(), await startReceiver()];
  const [down, picky] = await startNodes('us', 3);
  const zones = await Promise.all(
    Array.from({ length: 12 }, (_, n) => addZone(stack, `us${n}.example`, ['us'])),
  );
  await eventually(async () => {
    for (const zone of zones) expect((await zone.propagation()).propagated).toBe(true);
  });
  await addWebhook(ofOperator.url, {}, '/v1');
  await addWebhook(ofOrg.url);

  await down.stop();
  await Promise.all(zones.slice(0, 2).map((zone) => zone.change()));
  expect(await ofOperator.hears('node.offline', 'us-1')).toMatchObject({
    node: 'us-1',
    pool: 'us',
  });
  picky.change({ refuses: () => 'disk full' });
  await Promise.all(zones.map((zone) => zone.change()));
  expect((await ofOperator.hears('node.lagging', 'us-2')).reason).toBe(
    'it rejects 12 zones that its peers serve',
  );
  await eventually(async () => expect((await zones[0].row(picky)).status).toBe('lagging'));
  picky.change({ refuses: () => null });
  await ofOperator.hears('node.recovered', 'us-2');
  expect(ofOrg.requests).toEqual([]);

  down.start();
  await ofOperator.hears('node.online', 'us-1');
  for (const zone of zones) await ofOrg.hears('zone.propagated', zone.name);
  expect(ofOperator.typesAbout('Node us-')).toEqual([
    'node.offline',
    'node.lagging',
    'node.recovered',
    'node.online',
  ]);
  expect(new Set(ofOrg.typesAbout(''))).toEqual(new Set(['zone.propagated']));
});

test("a rollout's pause, completion and abort are told", async () => {
  const receiver = await startReceiver();
  await addWebhook(receiver.url, {
    events: ['rollout.paused', 'rollout.completed', 'rollout.aborted'],
  });
  await startNodes('ap', 2);
  const params = { org: stack.org, zone: 'staged.example' };
  const settings = { origin: 'https://good.example.net' };
  await stack.client.call('createZone', {
    params,
    body: { name: params.zone, pools: ['ap'], settings },
  });
  await stack.client.waitForPropagation({ ...params, timeoutMs: 60_000 });
  const start = (origin: string) =>
    stack.client.call('startRollout', {
      params,
      body: { settings: { origin }, bake: 0, manual: true },
    });

  const { id } = await start(BETTER);
  await receiver.hears('rollout.paused', params.zone);
  await stack.client.call('promoteRollout', { params: { ...params, rollout: id }, body: {} });
  expect(await receiver.hears('rollout.completed', params.zone)).toMatchObject({
    rollout_id: id,
    version: 2,
  });
  await start(BROKEN);
  expect((await receiver.hears('rollout.aborted', params.zone)).text).toMatch(
    /aborted at wave 1\. .*502/,
  );
});

test('retries outlive a killed service and a wiped NATS, in order, and a dead receiver delays no other', async () => {
  const [silent, failing, healthy] = [
    await startReceiver(null),
    await startReceiver(500),
    await startReceiver(),
  ];
  const events = ['zone.propagated'];
  const dead = await addWebhook(silent.url, { events });
  const flaky = await addWebhook(failing.url, { events });
  await addWebhook(healthy.url, { events });
  await startNodes('sa', 1);
  const zone = await addZone(stack, 'retry.example', ['sa']);
  await healthy.hears('zone.propagated', 'Version 1');
  await zone.change();
  await healthy.hears('zone.propagated', 'Version 2');
  expect(silent.requests).not.toEqual([]);
  expect(await dead.deliveries()).toMatchObject([{ state: 'pending' }, { state: 'pending' }]);
  await eventually(async () => {
    expect(await flaky.deliveries()).toMatchObject([
      { attempts: 0 },
      { state: 'pending', status: 500 },
    ]);
  });

  await stack.services.config.stop('SIGKILL');
  await servers.nats.kill();
  await rm(servers.nats.storeDir, { recursive: true });
  await servers.nats.start();
  failing.status = 204;
  await stack.services.config.start();
  await failing.hears('zone.propagated', 'Version 2');
  expect(failing.accepted().map(({ data }) => data.version)).toEqual([1, 2]);
  expect(new Set(failing.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(2);
});

test('follows no redirect, and keeps the URL and the secret to itself', async () => {
  const target = await startReceiver();
  const redirecting = await startReceiver(307, { location: target.url });
  const webhook = await addWebhook(redirecting.url);
  const error = 'the receiver answered 307, and redirects are not followed';
  expect(await webhook.test()).toMatchObject({ state: 'failed', status: 307, error });
  expect(target.requests).toEqual([]);

  const [{ text }] = await query(
    stack.databaseUrl,
    "SELECT database_to_xml(true, false, '')::text AS text",
  );
  expect(text).toContain(new URL(redirecting.url).origin);
  for (const secret of ['secret-path', webhook.secret]) expect(text).not.toContain(secret);
});

test('connects to no private address that is not allowed, by number or by name', async () => {
  const receiver = await startReceiver();
  const byNumber = await addWebhook(receiver.url);
  const byName = await addWebhook(receiver.url.replace('127.0.0.1', 'localhost'));
  expect([await byNumber.test(), await byName.test()]).toMatchObject([
    { status: 204 },
    { status: 204 },
  ]);

  const replica = await stack.startReplica('config', { TIDEMARK_WEBHOOK_ALLOW: '' });
  onTestFinished(async () => void (await replica.stop()));
  const strict = new TidemarkClient({ url: replica.url, token: stack.token });
  const params = { org: stack.org };
  const { items } = await strict.call('listOrgWebhooks', { params });
  expect(items).toHaveLength(2);
  for (const { id } of items) {
    const { error } = await strict.call('testOrgWebhook', { params: { ...params, webhook: id } });
    expect(error).toContain('is not a public address');
  }
  expect(receiver.requests).toHaveLength(2);
  const creating = strict.call('createOrgWebhook', { params, body: { url: receiver.url } });
  await expect(creating).rejects.toThrow('TIDEMARK_WEBHOOK_ALLOW');
});

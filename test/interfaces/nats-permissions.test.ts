import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { natsOptions } from '@tidemark/contracts';
import { findPrograms } from '@tidemark/embedded';
import { connect, type NatsConnection } from 'nats';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { startTestServers } from '../support/servers.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { ROOT, startProgram } from './programs.ts';
import { confirm, createServedZone } from './served-zone.ts';
import { startSubscriber } from './subscriber.ts';

const cleanUps: (() => unknown)[] = [];
let stack: Stack;
let subscriberUrl: string;
let services: NatsConnection;
let zone: Awaited<ReturnType<typeof createServedZone>>;

async function startConfinedNats(edit = (text: string) => text) {
  const dir = await mkdtemp(join(tmpdir(), 'tidemark-nats-'));
  cleanUps.push(() => rm(dir, { recursive: true, force: true }));
  const { 'nats-server': program } = await findPrograms(['nats-server']);
  const config = join(dir, 'nats-server.conf');
  await writeFile(config, edit(await readFile(join(ROOT, 'infra/nats/nats-server.conf'), 'utf8')));
  const args = ['--config', config, '--store_dir', dir, '--addr', '127.0.0.1', '--port', '-1'];
  const server = startProgram(program.path, args, {
    ...program.env,
    TIDEMARK_NATS_SERVICES_PASSWORD: 'forServices1',
    TIDEMARK_NATS_SUBSCRIBER_PASSWORD: 'forSubscribers1',
  });
  cleanUps.push(server.stop);
  await eventually(() => expect(server.output()).toContain('Server is ready'));
  return /client connections on (\S+)/.exec(server.output())?.[1];
}

beforeAll(async () => {
  const [address, servers] = await Promise.all([startConfinedNats(), startTestServers()]);
  cleanUps.push(servers.stop);
  const natsUrl = `nats://tidemark:forServices1@${address}`;
  subscriberUrl = `nats://subscriber:forSubscribers1@${address}`;
  stack = await startStack({ servers: { ...servers, natsUrl } });
  cleanUps.push(stack.stop);
  services = await connect(natsOptions(natsUrl));
  cleanUps.push(() => services.close());
  zone = await createServedZone(stack, 'example.com', ['edge-1']);
});

afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

async function connectSubscriber() {
  const connection = await connect(natsOptions(subscriberUrl));
  onTestFinished(() => connection.close());
  return connection;
}

/** Makes traffic on every subject of the services, and waits until it has all been carried. */
async function propagateChange(url = subscriberUrl) {
  const subscriber = await startSubscriber({ url });
  const version = await zone.change();
  await confirm(zone.nodes[0], zone.id, version);
  await subscriber.seen({ kind: 'propagated', zone_id: zone.id, version });
  await subscriber.stop();
  expect(subscriber.errors).toEqual([]);
}

async function streamState(name: string) {
  return (await (await services.jetstreamManager()).streams.info(name)).state;
}

test('both users can follow status events, and the services work as ever', async () => {
  await propagateChange(subscriberUrl);
  await propagateChange(stack.natsUrl);
  const durable = await startSubscriber({ url: subscriberUrl, name: 'audit' });
  await durable.seen({ kind: 'node', event: 'online' });
  expect(durable.events.map((event) => event.kind)).not.toContain('resync');
});

test.each(['>', 'tidemark.log', 'tidemark.config.*', '$JS.>', '$SYS.>'])(
  'a subscriber may not listen on %s',
  async (subject) => {
    const subscription = (await connectSubscriber()).subscribe(subject);
    const first = subscription[Symbol.asyncIterator]().next();
    await expect(first).rejects.toThrow(/Permissions Violation/);
  },
);

test("the services' replies are not among the inboxes that a subscriber can hear", async () => {
  const connection = await connectSubscriber();
  const inboxes = connection.subscribe('_INBOX.>');
  await connection.flush();
  await propagateChange(stack.natsUrl);
  await connection.flush();
  expect(inboxes.getReceived()).toBe(0);
});

test.each([
  'tidemark.log',
  'tidemark.status.resync',
  'tidemark.config.snapshot',
  '_INBOX.another',
  '$JS.API.STREAM.LIST',
  '$JS.API.STREAM.INFO.TIDEMARK_LOG',
  '$JS.API.STREAM.MSG.GET.TIDEMARK_LOG',
  '$JS.API.CONSUMER.CREATE.TIDEMARK_LOG',
  '$JS.API.STREAM.CREATE.COPY',
  '$JS.API.STREAM.UPDATE.TIDEMARK_STATUS',
  '$JS.API.STREAM.PURGE.TIDEMARK_STATUS',
  '$JS.API.STREAM.DELETE.TIDEMARK_STATUS',
  '$JS.API.STREAM.MSG.DELETE.TIDEMARK_STATUS',
  'status-api.STREAM.PURGE.TIDEMARK_STATUS',
  '$JS.ACK.TIDEMARK_LOG.reader.1.2.3.4.5',
  '$JS.ACK.TIDEMARK_LOG.reader.TIDEMARK_STATUS.2.3.4.5',
  '$JS.ACK._.hash.TIDEMARK_LOG.reader.1.2.3.4.5',
  '$JS.ACK._.hash.TIDEMARK_LOG.TIDEMARK_STATUS.1.2.3.4.5',
])('a subscriber may not send to %s', async (subject) => {
  const connection = await connectSubscriber();
  // The refusal names the mapped subject, so the client cannot tie it to a request.
  const statuses = connection.status()[Symbol.asyncIterator]();
  connection.publish(subject);
  expect((await statuses.next()).value).toMatchObject({ data: 'PERMISSIONS_VIOLATION' });
});

test("both users' acknowledgements reach the stream's account in either form", async () => {
  // A server before 2.14 does not listen on the newer form, so a user added to the account does.
  const address = await startConfinedNats((text) =>
    text.replace('  STATUS {', '  STATUS {\n users: [{ user: listener, password: forListener1 }]'),
  );
  const logins = ['listener:forListener1', 'tidemark:forServices1', 'subscriber:forSubscribers1'];
  const [listener, ...senders] = await Promise.all(
    logins.map((login) => connect(natsOptions(`nats://${login}@${address}`))),
  );
  for (const connection of [listener, ...senders]) onTestFinished(() => connection.close());
  const heard: string[] = [];
  listener.subscribe('$JS.ACK.>', { callback: (_error, { subject }) => heard.push(subject) });
  await listener.flush();

  const subjects = [
    '$JS.ACK.TIDEMARK_STATUS.audit.1.2.3.4.5',
    '$JS.ACK._.hash.TIDEMARK_STATUS.audit.1.2.3.4.5',
    '$JS.ACK.hub.hash.TIDEMARK_STATUS.audit.1.2.3.4.5.random',
  ];
  for (const sender of senders) {
    for (const subject of subjects) sender.publish(subject);
    await sender.flush();
  }
  await listener.flush();
  expect(heard).toEqual([...subjects, ...subjects]);
});

test('JetStream cannot be made to send to the services or to a stream for a subscriber', async () => {
  const targets = [
    'tidemark.log',
    'tidemark.config.snapshot',
    'tidemark.status.resync',
    '$JS.API.STREAM.PURGE.TIDEMARK_STATUS',
    '$JS.API.STREAM.DELETE.TIDEMARK_STATUS',
    'status-api.STREAM.DELETE.TIDEMARK_STATUS',
  ];
  const overheard = targets.map((target) => services.subscribe(target));
  await services.flush();
  const logBefore = await streamState('TIDEMARK_LOG');
  const connection = await connectSubscriber();
  const { consumers } = await connection.jetstreamManager({ checkAPI: false });
  await consumers.add('TIDEMARK_STATUS', { durable_name: 'pull', ack_policy: 'explicit' });

  const refused = [];
  for (const [place, reply] of targets.entries()) {
    connection.publish('$JS.API.STREAM.INFO.TIDEMARK_STATUS', '', { reply });
    connection.publish('$JS.API.CONSUMER.MSG.NEXT.TIDEMARK_STATUS.pull', '1', { reply });
    const push = { durable_name: `push-${place}`, deliver_subject: reply, ack_policy: 'none' };
    await consumers
      .add('TIDEMARK_STATUS', { ...push, headers_only: reply.includes('STREAM') })
      .catch(() => refused.push(reply));
  }
  expect(refused).toEqual(['tidemark.status.resync']);
  await propagateChange();

  await services.flush();
  expect(overheard.map((subscription) => subscription.getReceived())).toEqual([1, 0, 0, 0, 0, 0]);
  expect((await streamState('TIDEMARK_LOG')).last_seq).toBe(logBefore.last_seq + 1);
  const { first_seq, messages } = await streamState('TIDEMARK_STATUS');
  expect(first_seq).toBe(1);
  const reader = await startSubscriber({ url: subscriberUrl, fromStart: true });
  await eventually(() => expect(reader.events.length).toBeGreaterThanOrEqual(messages));
  expect(reader.errors).toEqual([]);
  expect(reader.events.map((event) => event.kind)).not.toContain('resync');
  const all = await (await services.jetstreamManager()).consumers.list('TIDEMARK_STATUS').next();
  const pushing = all.filter(({ config }) => config.deliver_subject);
  expect(pushing.map(({ delivered }) => delivered.consumer_seq)).toEqual([0, 0, 0, 0, 0]);
});

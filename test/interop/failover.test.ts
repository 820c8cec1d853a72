import { natsOptions, STATUS_STREAM } from '@tidemark/contracts';
import { LOG_STREAM } from '@tidemark/rpc';
import { connect, type JetStreamManager } from 'nats';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Daemons } from '../operations/support/daemons.ts';
import { startNats, startPostgres, startRedis } from '../operations/support/stores.ts';
import { eventually } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';

const daemons = new Daemons();
let nats: Awaited<ReturnType<typeof startNats>>;
let redis: Awaited<ReturnType<typeof startRedis>>;
let stack: Stack;

beforeAll(async () => {
  [nats, redis] = await Promise.all([
    startNats(daemons, 3),
    startRedis(daemons, { servers: 2, sentinels: 3 }),
  ]);
  const databaseUrl = await startPostgres(daemons);
  stack = await startStack({
    servers: { databaseUrl, redisUrl: redis.sentinelUrl, natsUrl: nats.url },
    env: { TIDEMARK_NATS_REPLICAS: '3', TIDEMARK_LAGGING_AFTER: '10m' },
  });
  daemons.onStop(stack.stop);
});
afterAll(() => daemons.stop());

async function askNats<T>(ask: (streams: JetStreamManager['streams']) => Promise<T>) {
  const connection = await connect({ ...natsOptions(nats.url), reconnect: false });
  try {
    return await ask(
      (await connection.jetstreamManager({ checkAPI: false, timeout: 1000 })).streams,
    );
  } finally {
    await connection.close();
  }
}

function readStream(name: string) {
  return askNats(async (streams) => {
    const { state } = await streams.info(name);
    const sequences = Array.from({ length: state.messages }, (_, place) => state.first_seq + place);
    const messages = await Promise.all(sequences.map((seq) => streams.getMessage(name, { seq })));
    return messages.map((message) => ({ subject: message.subject, ...message.json<object>() }));
  });
}

/** Takes a zone through a version before the fault, one in the midst of it, and one after. */
async function changeAcross(fault: () => Promise<unknown>) {
  const { nodes, zone } = await setScene(stack, 2);
  const eventsOf = async (kind: string) =>
    (await readStream(STATUS_STREAM)).filter(({ subject }) =>
      subject.endsWith(`${zone.id}.${kind}`),
    );
  const converge = (version: number) =>
    eventually(async () => {
      for (const node of nodes) await node.sync();
      expect(await zone.propagation()).toMatchObject({ version, propagated: true });
      expect((await eventsOf('propagated')).at(-1)).toMatchObject({ version });
    }, 90_000);

  await converge(1);
  await fault();
  await converge(await zone.change());
  await converge(await zone.change());

  const propagated = await eventually(() => eventsOf('propagated'));
  expect(propagated.map(({ version }) => version)).toEqual([1, 2, 3]);
  const changes = (await eventually(() => eventsOf('changed'))).flatMap((event) => event.changes);
  for (const node of nodes) {
    const own = changes.filter((change) => change.node_id === node.id);
    expect(own.map(({ from }) => from)).toEqual([null, ...own.slice(0, -1).map(({ to }) => to)]);
    expect(own.at(-1)).toMatchObject({ to: 'converged', applied_version: 3 });
  }
}

test('Sentinel replaces a killed primary, and changes and events go on', async () => {
  await eventually(() => {
    for (const sentinel of redis.sentinels) {
      expect(sentinel.output()).toContain('+slave');
      expect(sentinel.output().match(/\+sentinel /g)).toHaveLength(2);
    }
  });
  await changeAcross(() => redis.servers[0].stop('SIGKILL'));
  expect(redis.servers[1].output()).toContain('MASTER MODE enabled');
});

test("NATS replaces a stream's killed leader, and changes and events go on", async () => {
  const clusterOf = (name: string) =>
    eventually(() => askNats(async (streams) => (await streams.info(name)).cluster));
  for (const name of [STATUS_STREAM, LOG_STREAM]) {
    await eventually(async () =>
      expect((await clusterOf(name)).replicas).toMatchObject([
        { current: true },
        { current: true },
      ]),
    );
  }

  await changeAcross(async () => {
    const { leader } = await clusterOf(STATUS_STREAM);
    await nats.servers[Number(leader)].stop('SIGKILL');
  });

  await eventually(async () => {
    const log = await readStream(LOG_STREAM);
    expect(log.at(-1)).toMatchObject({ kind: 'zone', version: 3 });
    expect(log.map(({ revision }) => revision)).toEqual(
      log.map((_, place) => log[0].revision + place),
    );
  });
  const subjects = (await eventually(() => readStream(STATUS_STREAM))).map(
    ({ subject }) => subject,
  );
  expect(subjects).not.toContain('tidemark.status.resync');
});

import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startEmbeddedServers } from '../support/embedded.ts';
import { eventually } from '../support/processes.ts';
import { readMetric, setScene } from '../support/scene.ts';
import { startStack } from '../support/stack.ts';
import { Daemons } from './support/daemons.ts';
import { launchService } from './support/service.ts';

const daemons = new Daemons();
let stores: Awaited<ReturnType<typeof startEmbeddedServers>>;
let env: NodeJS.ProcessEnv;

beforeAll(async () => {
  stores = await startEmbeddedServers({ dataDir: await daemons.folder(), durable: false });
  daemons.onStop(stores.stop);
  env = {
    TIDEMARK_DATABASE_URL: stores.postgres.url,
    TIDEMARK_REDIS_URL: stores.redis.url,
    TIDEMARK_NATS_URL: stores.nats.url,
  };
});
afterAll(() => daemons.stop());

test.each([
  ['nats', 'redis', 'postgres'],
  ['postgres', 'redis', 'nats'],
] as const)('services answer 503 until %s, %s and %s have started', async (...order) => {
  await stores.stop();
  const [config, gateway, propagation] = await Promise.all([
    launchService('config', env),
    launchService('poll-gateway', env),
    launchService('propagation', env),
  ]);
  const headers = { authorization: 'Bearer unknown' };
  const askAll = () =>
    Promise.all([
      fetch(`${config.url}/v1/whoami`, { headers }),
      fetch(`${gateway.url}/v1/edge/poll`, { method: 'POST', headers }),
      fetch(`${propagation.url}/v1/fleet`, { headers }),
    ]);

  for (const answer of await askAll()) {
    expect([answer.status, answer.headers.get('retry-after')]).toEqual([503, '1']);
  }
  for (const name of order) {
    for (const service of [config, gateway, propagation])
      expect(await service.readiness()).toBe(503);
    await stores[name].start();
  }
  for (const service of [config, gateway, propagation]) await service.ready();
  expect((await askAll()).map(({ status }) => status)).toEqual([401, 401, 401]);
});

test('the other services wait for config', async () => {
  const waiting = await Promise.all([
    launchService('propagation', env),
    launchService('poll-gateway', env),
  ]);
  for (const service of waiting) {
    await eventually(() => expect(service.output()).toContain('cannot check the head'));
    expect(await service.readiness()).toBe(503);
  }
  await launchService('config', env);
  for (const service of waiting) await service.ready();
});

test('SIGTERM answers held polls and waits, ends streams, and exits with 0', async () => {
  const stack = await startStack({
    separate: true,
    servers: {
      databaseUrl: stores.postgres.url,
      redisUrl: stores.redis.url,
      natsUrl: stores.nats.url,
    },
    env: {
      TIDEMARK_POLL_INTERVAL: '1h',
      TIDEMARK_OFFLINE_AFTER: '4h',
      TIDEMARK_WAITS_PER_TOKEN: '2',
    },
  });
  onTestFinished(stack.stop);
  const { config, 'poll-gateway': gateway, propagation } = stack.services;
  const { node, zone } = await setScene(stack);

  const poll = node.poll({ wait: 3600 });
  await eventually(async () =>
    expect(await readMetric(gateway.url, 'tidemark_gateway_held_polls')).toBe(1),
  );
  const headers = { authorization: `Bearer ${stack.token}` };
  const stream = await fetch(`${propagation.url}${zone.path}/propagation/events`, { headers });
  // There is room for one more, so the refusal of one shows that the other is being held.
  const waits = [1, 2].map(() =>
    stack.request('GET', `${zone.path}/propagation?version=2&wait=60`),
  );
  expect((await Promise.race(waits)).status).toBe(429);

  const exits = await Promise.all([gateway.stop(), propagation.stop()]);
  exits.push(await config.stop());
  expect(exits.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(await poll).toMatchObject({ status: 200, body: { cursor: node.cursor, zones: [] } });
  expect((await Promise.all(waits)).find(({ status }) => status !== 429)).toMatchObject({
    status: 200,
    body: { propagated: false },
  });
  // A stream that was cut, and not ended, would reject.
  expect(await stream.text()).toMatch(/^event: snapshot\n.*\n\n$/s);
});

import { REDIS_KEYS } from '@tidemark/runtime';
import { Redis } from 'ioredis';
import { startEmbeddedServers } from '../../support/embedded.ts';
import { type StackOptions, startStack } from '../../support/stack.ts';
import { Connection } from '../connection.ts';
import { seed, seedByApi, zoneName } from '../seed.ts';
import { inBatches, type Scope } from '../tools.ts';
import { useRolloutsAndCertificates } from './in-use.ts';
import { listAll, poll, startPollingFleet } from './polling-fleet.ts';

const REPORTERS = 100;
const SETTINGS = {
  TIDEMARK_SECRET_KEY: 'benchmark'.repeat(4),
  TIDEMARK_EXCLUSIONS_PER_ORG: '50000',
};

export type Tidemark = Awaited<ReturnType<typeof startTidemark>>;

/** Three service processes with default settings over durable stores. Callers bypass the ingress. */
export async function startTidemark(
  scope: Scope,
  size: { nodes: number; zones: number },
  { launch, env }: Pick<StackOptions, 'launch' | 'env'> = {},
) {
  const stores = await startEmbeddedServers({ dataDir: await scope.tempDir() });
  scope.defer(stores.stop);
  const servers = {
    databaseUrl: stores.postgres.url,
    redisUrl: stores.redis.url,
    natsUrl: stores.nats.url,
  };
  const stack = await startStack({ separate: true, servers, env: { ...SETTINGS, ...env }, launch });
  scope.defer(stack.stop);
  const { config, propagation, 'poll-gateway': gateway } = stack.services;
  const replicas = [config, gateway, propagation];
  // Lets a profiler write its file.
  scope.defer(() => Promise.all(replicas.map((replica) => replica.stop())));

  const seeded = launch && (await seedByApi(stack, size));
  await Promise.all(replicas.map((replica) => replica.stop()));
  const tokens = seeded ?? (await seed(servers.databaseUrl, { orgId: stack.orgId, ...size }));
  await Promise.all([config.start(), gateway.start()]);

  const connect = (url: string): Connection => Connection.within(scope, url);
  // The fleet starts out converged: one node really fetches everything, and the rest report its
  // cursor. Propagation comes up afterwards, or it would announce every seeded zone.
  const lister = connect(gateway.url);
  const cursor = await listAll(lister, tokens[0]);
  const reporters = Array.from({ length: REPORTERS }, () => connect(gateway.url));
  await inBatches([...tokens.entries()], REPORTERS, ([place, token]) =>
    poll(reporters[place % REPORTERS], token, { applied: cursor }),
  );
  for (const connection of reporters) connection.close();
  const redis = new Redis(servers.redisUrl);
  scope.defer(() => redis.disconnect());
  await redis.del(REDIS_KEYS.publisherCheckpoint);
  await propagation.start();

  const [writer, reader] = [connect(config.url), connect(propagation.url)];
  const zonePath = (zone: string): string => `/v1/orgs/${stack.org}/zones/${zone}`;
  let edits = 0;

  async function change(zone = zoneName(0), connection = writer): Promise<number> {
    const body = JSON.stringify({ content: [`edit ${++edits}`] });
    const path = `${zonePath(zone)}/records/@/TXT`;
    return JSON.parse(await connection.ask({ method: 'PUT', path, token: stack.token, body }))
      .version;
  }

  async function waitFor(zone: string, version: number): Promise<void> {
    const path = `${zonePath(zone)}/propagation?version=${version}&wait=60&limit=0`;
    for (let attempt = 0; attempt < 5; attempt++) {
      if (JSON.parse(await reader.ask({ path, token: stack.token })).propagated) return;
    }
    throw new Error(`version ${version} of ${zone} did not propagate`);
  }

  const latestCursor = (): Promise<string> => listAll(lister, tokens[0], cursor);

  async function startFleet({ within = scope, discardsZones = false } = {}): Promise<void> {
    const latest = await latestCursor();
    await startPollingFleet(within, { url: gateway.url, tokens, cursor: latest, discardsZones });
  }

  const changeAndWait = async (zone = zoneName(0)): Promise<void> =>
    waitFor(zone, await change(zone));
  return {
    stack,
    config,
    gateway,
    propagation,
    tokens,
    latestCursor,
    redis,
    connect,
    zonePath,
    change,
    waitFor,
    changeAndWait,
    startFleet,
  };
}

/** Returns the function that makes a change and waits until every node has confirmed it. */
export async function startTidemarkFleet(
  scope: Scope,
  nodes: number,
): Promise<() => Promise<void>> {
  const tidemark = await startTidemark(scope, { nodes, zones: 1 });
  await useRolloutsAndCertificates(scope, tidemark);
  await tidemark.startFleet();
  return () => tidemark.changeAndWait();
}

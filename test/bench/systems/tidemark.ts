import { startEmbeddedServers } from '@tidemark/embedded';
import { startStack } from '../../support/stack.ts';
import { Connection } from '../connection.ts';
import { seed, zoneName } from '../seed.ts';
import { type Scope, timeMs } from '../tools.ts';
import { listAll, startPollingFleet } from './polling-fleet.ts';

export type Tidemark = Awaited<ReturnType<typeof startTidemark>>;

/** Three service processes with default settings over durable stores. Callers bypass the ingress. */
export async function startTidemark(
  scope: Scope,
  size: { nodes: number; zones: number },
  env = {},
) {
  const stores = await startEmbeddedServers({ dataDir: await scope.tempDir() });
  scope.defer(stores.stop);
  const servers = {
    databaseUrl: stores.postgres.url,
    redisUrl: stores.redis.url,
    natsUrl: stores.nats.url,
  };
  const stack = await startStack({ separate: true, servers, env });
  scope.defer(stack.stop);
  const { config, propagation, 'poll-gateway': gateway } = stack.services;
  const replicas = [config, gateway, propagation];
  // Lets a profiler write its file.
  scope.defer(() => Promise.all(replicas.map((replica) => replica.stop())));

  await Promise.all(replicas.map((replica) => replica.stop()));
  const tokens = await seed(servers.databaseUrl, { orgId: stack.orgId, ...size });
  const readyMs = await timeMs(() => Promise.all(replicas.map((replica) => replica.start())));

  function connect(url: string): Connection {
    const connection = new Connection(url);
    scope.defer(() => connection.close());
    return connection;
  }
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
    for (let attempt = 0; attempt < 10; attempt++) {
      if (JSON.parse(await reader.ask({ path, token: stack.token })).propagated) return;
    }
    throw new Error(`version ${version} of ${zone} did not propagate`);
  }

  /** One node really fetches everything; the others start with its cursor. */
  async function startFleet(discardsZones = false): Promise<string> {
    const cursor = await listAll(connect(gateway.url), tokens[0]);
    await startPollingFleet(scope, { url: gateway.url, tokens, cursor, discardsZones });
    return cursor;
  }

  const changeAndWait = async (zone = zoneName(0)): Promise<void> =>
    waitFor(zone, await change(zone));
  return {
    stack,
    config,
    gateway,
    propagation,
    tokens,
    readyMs,
    connect,
    zonePath,
    change,
    waitFor,
    changeAndWait,
    startFleet,
  };
}

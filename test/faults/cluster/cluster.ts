import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { ServiceName } from '@tidemark/contracts';
import { freePort, type ServerName } from '@tidemark/embedded';
import { type EmbeddedServers, startEmbeddedServers } from '../../support/embedded.ts';
import { startProxy, type TcpProxy } from '../../support/proxy.ts';
import type { History } from '../history.ts';
import { Random } from '../random.ts';
import { LAGGING_AFTER_MS, OFFLINE_AFTER_MS, POLL_INTERVAL_MS, waitUntil } from '../timing.ts';
import { Database, withDatabase } from './database.ts';
import { startIngress } from './ingress.ts';
import { Replica, type ReplicaOptions } from './replica.ts';
import { Standbys } from './standbys.ts';

export const STORES_OF: Record<ServiceName, ServerName[]> = {
  config: ['postgres', 'nats'],
  'poll-gateway': ['redis', 'nats'],
  propagation: ['redis', 'nats'],
};
export const SERVICES = Object.keys(STORES_OF) as ServiceName[];

/** What every part of a run shares. */
export interface RunContext {
  seed: number;
  folder: string;
  history: History;
  signal: AbortSignal;
  /** These run last first, after the signal has aborted. */
  onEnd(cleanUp: () => unknown): void;
}

export interface Cluster {
  url: string;
  operatorToken: string;
  /** `postgres` is whichever server is the primary now. */
  stores: EmbeddedServers;
  standbys: Standbys;
  database: Database;
  replicas: Replica[];
  isEveryReplicaReady(): boolean;
}

/** Real stores, and two replicas of each service behind one ingress. */
export async function startCluster(context: RunContext, script: string): Promise<Cluster> {
  const { folder, history, signal, onEnd } = context;
  const stores = await startEmbeddedServers({ dataDir: folder, durable: false, signal });
  onEnd(stores.stop);
  const database = new Database(stores.postgres.url, folder, history.timelines);
  await database.create();

  const replicas: Replica[] = [];
  const standbys = new Standbys(context, { stores, database, replicas });
  for (const service of SERVICES) {
    for (const name of [`${service}-1`, `${service}-2`]) {
      replicas.push(await createReplica(context, stores, { name, service, script }));
    }
  }
  const ingress = await startIngress(replicas, new Random(context.seed, 'ingress'), signal);
  onEnd(ingress.close);
  await Promise.all(replicas.map((replica) => replica.start(signal)));
  await waitUntil('every replica is ready', ingress.isEveryReplicaReady, signal);

  // A request that was given up on can still commit after the last round.
  onEnd(() => database.readLog().catch(() => {}));

  const env = { TIDEMARK_DATABASE_URL: withDatabase(stores.postgres.url) };
  const issued = await promisify(execFile)(process.execPath, [script, 'admin', 'token'], { env });
  const { url, isEveryReplicaReady } = ingress;
  const operatorToken = issued.stdout.trim();
  return { url, operatorToken, stores, standbys, database, replicas, isEveryReplicaReady };
}

async function createReplica(
  { folder, history, onEnd }: RunContext,
  stores: EmbeddedServers,
  identity: Pick<ReplicaOptions, 'name' | 'service' | 'script'>,
): Promise<Replica> {
  async function link(targetUrl: string): Promise<TcpProxy> {
    const proxy = await startProxy(targetUrl);
    onEnd(proxy.close);
    return proxy;
  }

  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const links: ReplicaOptions['links'] = { ingress: await link(url) };
  for (const store of STORES_OF[identity.service]) links[store] = await link(stores[store].url);
  const env = {
    TIDEMARK_PORT: String(port),
    TIDEMARK_DATABASE_URL: links.postgres && withDatabase(links.postgres.url),
    TIDEMARK_REDIS_URL: links.redis?.url,
    TIDEMARK_NATS_URL: links.nats?.url,
    TIDEMARK_POLL_INTERVAL: `${POLL_INTERVAL_MS}ms`,
    TIDEMARK_LAGGING_AFTER: `${LAGGING_AFTER_MS}ms`,
    TIDEMARK_OFFLINE_AFTER: `${OFFLINE_AFTER_MS}ms`,
  };
  const logFile = join(folder, `${identity.name}.log`);
  const replica = new Replica({ ...identity, url, links, env, logFile, exits: history.exits });
  onEnd(() => replica.stop('SIGKILL'));
  return replica;
}

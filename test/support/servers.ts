import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ServerName } from '@tidemark/embedded';
import { startEmbeddedServers } from './embedded.ts';
import { query } from './query.ts';

const SHARED_POSTGRES = 'TEST_SHARED_POSTGRES';

export interface TestServers {
  databaseUrl: string;
  redisUrl: string;
  natsUrl: string;
  stop(): Promise<void>;
}

export function testServersKind(): 'embedded' | 'containers' {
  const kind = process.env.TIDEMARK_TEST_SERVERS || 'embedded';
  if (kind === 'embedded' || kind === 'containers') return kind;
  throw new Error(`TIDEMARK_TEST_SERVERS must be "embedded" or "containers", not "${kind}".`);
}

/** Real Postgres, Redis and NATS JetStream, with an empty database and stores for the caller alone. */
export async function startTestServers(): Promise<TestServers> {
  if (testServersKind() === 'containers') {
    // Testcontainers is slow to load.
    const { startContainers } = await import('./containers.ts');
    return startContainers();
  }
  const sharedUrl = process.env[SHARED_POSTGRES];
  const servers = await startInTemporaryFolder(
    sharedUrl ? ['redis', 'nats'] : ['postgres', 'redis', 'nats'],
  );
  const stores = { redisUrl: servers.redis.url, natsUrl: servers.nats.url };
  if (!sharedUrl) return { ...stores, databaseUrl: servers.postgres.url, stop: servers.stop };

  const name = `test_${randomBytes(8).toString('hex')}`;
  await query(sharedUrl, `CREATE DATABASE ${name}`);
  return {
    ...stores,
    databaseUrl: Object.assign(new URL(sharedUrl), { pathname: name }).href,
    async stop() {
      await Promise.all([servers.stop(), query(sharedUrl, `DROP DATABASE ${name} WITH (FORCE)`)]);
    },
  };
}

/** One Postgres for a whole run, since making a cluster takes far longer than making a database. */
export async function sharePostgres(): Promise<() => Promise<void>> {
  const { postgres, stop } = await startInTemporaryFolder(['postgres']);
  await query(postgres.url, 'ALTER SYSTEM SET max_connections = 400');
  await postgres.stop();
  await postgres.start();
  process.env[SHARED_POSTGRES] = postgres.url;
  return stop;
}

async function startInTemporaryFolder(only: ServerName[]) {
  const dataDir = await mkdtemp(join(tmpdir(), 'tidemark-servers-'));
  const removeData = (): Promise<void> => rm(dataDir, { recursive: true, force: true });
  try {
    const onCrash = (error: Error) => console.error(error.message);
    const servers = await startEmbeddedServers({ dataDir, only, durable: false, onCrash });
    return { ...servers, stop: () => servers.stop().finally(removeData) };
  } catch (error) {
    await removeData();
    throw error;
  }
}

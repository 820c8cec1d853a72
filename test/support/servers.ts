import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startEmbeddedServers } from '@tidemark/embedded';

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

/** Real, empty Postgres, Redis and NATS JetStream for the caller alone. */
export async function startTestServers(): Promise<TestServers> {
  if (testServersKind() === 'embedded') return startEmbedded();
  // Testcontainers is slow to load.
  const { startContainers } = await import('./containers.ts');
  return startContainers();
}

async function startEmbedded(): Promise<TestServers> {
  const dataDir = await mkdtemp(join(tmpdir(), 'tidemark-servers-'));
  const removeData = (): Promise<void> => rm(dataDir, { recursive: true, force: true });
  try {
    const servers = await startEmbeddedServers({
      dataDir,
      durable: false,
      onCrash: (error) => console.error(error.message),
    });
    return {
      databaseUrl: servers.postgres.url,
      redisUrl: servers.redis.url,
      natsUrl: servers.nats.url,
      stop: () => servers.stop().finally(removeData),
    };
  } catch (error) {
    await removeData();
    throw error;
  }
}
